#include <harness/cuda.hpp>

namespace exercise {
int magnitude(int x);
}

using namespace harness;

TEST_CASE("a large number") {
  trial("", [] { require_equal(exercise::magnitude(-2000000), 2000000, "The result"); });
}
