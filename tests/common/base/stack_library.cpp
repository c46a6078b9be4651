// A user's shared library, optimised so that its calls are inlined.
#include <algorithm>
#include <sys/stack.hpp>
#include <utility>

std::pair<sys::Stack, int> stack_in_library() {
  sys::Stack stacks[1];
  const int line = __LINE__ + 1;
  std::generate_n(stacks, 1, [] { return sys::Stack::here(); });
  return {stacks[0], line};
}

// The innermost line is in a system header, inlined into a lambda.
std::pair<sys::Stack, int> stack_in_inlined_header() {
  const int line = __LINE__ + 2;
  const auto take = [](sys::Stack * stack, const void** none) __attribute__((noinline, flatten)) {
    std::transform(none, none + 1, stack, sys::Stack::here);
  };
  sys::Stack stack;
  const void* none = nullptr;
  take(&stack, &none);
  return {stack, line};
}
