#include <algorithm>
#include <functional>
#include <harness/catch.hpp>
#include <sys/stack.hpp>

namespace {

std::string place(int line) { return THIS_FILE ":" + std::to_string(line); }

}  // namespace

TEST_CASE("a stack leads to the line that asked for it") {
  const auto [stack, line] = std::pair{sys::Stack::here(), __LINE__};
  CHECK(stack.in_user_code());
  CHECK(stack.user_line() == place(line));
}

TEST_CASE("frames in the standard library give way to the user's line") {
  sys::Stack stacks[1];
  const int line = __LINE__ + 1;
  std::generate_n(stacks, 1, std::bind(sys::Stack::here, nullptr));
  CHECK(stacks[0].user_line() == place(line));
}

TEST_CASE("an unknown place is empty") {
  CHECK(sys::Stack().user_line().empty());
  CHECK(sys::user_line("/no/such/module", {0x1000}).empty());
}
