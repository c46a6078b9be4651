#include <harness/cuda.hpp>

namespace exercise {
int magnitude(int x);
}

using namespace harness;

TEST_CASE("a positive number") {
  trial("", [] { require_equal(exercise::magnitude(5), 5, "The result"); });
}

// Catch2 gives these signs a meaning when it chooses cases by name.
TEST_CASE("minus one, [or] \"~1 + 1\"") {
  trial("", [] { require_equal(exercise::magnitude(-1), 1, "The result"); });
}

TEST_CASE("any negative number") {
  trial("", [] {
    const int drawn = random_int(2, 99999);
    require_equal(exercise::magnitude(-drawn), drawn, "The result");
  });
}
