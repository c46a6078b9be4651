#include <harness/cuda.hpp>

namespace exercise {
int twice(int x);
}

using namespace harness;

TEST_CASE("a small number") {
  trial("", [] { require_equal(exercise::twice(21), 42, "The result"); });
}
