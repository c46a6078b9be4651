#include <harness/cuda.hpp>

namespace exercise {
int major_version();
}

TEST_CASE("the version") {
  harness::trial("NVRTC", [] { harness::require(exercise::major_version() >= 12, "Too old."); });
}
