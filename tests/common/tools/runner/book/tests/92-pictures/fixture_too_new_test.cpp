// Tests that never get to judge the answer, in the way that FIXTURE_TESTS names.
#include <cstdlib>
#include <harness/cuda.hpp>

namespace {

bool tests_are(const std::string& kind) {
  const char* chosen = std::getenv("FIXTURE_TESTS");
  return chosen != nullptr && kind == chosen;
}

}  // namespace

TEST_CASE("a feature that no device has", tests_are("absent") ? "[.]" : "") {
  harness::trial("", [] {
    REQUIRE_FALSE(tests_are("broken"));
    harness::skip("it needs a newer card");
  });
}
