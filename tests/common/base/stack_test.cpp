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

std::pair<sys::Stack, int> stack_in_library();
std::pair<sys::Stack, int> stack_in_inlined_header();

TEST_CASE("a line is found inside the user's shared library, through inlined calls") {
  for (const auto& [stack, line] : {stack_in_library(), stack_in_inlined_header()}) {
    CHECK(stack.in_user_code());
    CHECK(stack.user_line() == LIBRARY_FILE ":" + std::to_string(line));
  }
}

TEST_CASE("an unknown place is empty") {
  CHECK(sys::Stack().user_line().empty());
  CHECK(sys::user_line("/no/such/module", {0x1000}).empty());
  CHECK(sys::user_line(THIS_FILE, {0x1000}).empty());  // which is no ELF file
  CHECK(sys::user_line("/proc/self/exe", {UINTPTR_MAX}).empty());
}
