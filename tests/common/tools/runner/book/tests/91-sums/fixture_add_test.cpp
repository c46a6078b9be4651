#include <cstdlib>
#include <harness/cuda.hpp>
#include <harness/speed.hpp>

namespace exercise {
int add(int a, int b);
}

TEST_CASE("adding") {
  harness::trial("2 and 3", [] { harness::require_equal(exercise::add(2, 3), 5, "The sum"); });
}

// With FIXTURE_SPEED set, an answer is slow unless it adds 0 and 0 rightly.
TEST_CASE("speed") {
  harness::trial("", [] {
    if (std::getenv("FIXTURE_SPEED") == nullptr) return;
    harness::note("first note");
    harness::note("second note");
    if (exercise::add(0, 0) != 0) harness::fail_as_slow("It dawdles.");
  });
  harness::report_speed({"nothing", 1 << 20}, [](void*, void*) { harness::fail("It was timed."); });
}
