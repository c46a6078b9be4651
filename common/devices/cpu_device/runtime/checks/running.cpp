#include "running.hpp"

#include <fmt/core.h>

#include "block_state.hpp"

namespace cpu_device::detail {
namespace {

std::string coordinates(std::size_t number, dim3 size) {
  const dim3 block = running_launch.block;
  const dim3 grid = running_launch.grid;
  const std::size_t x = number % size.x;
  const std::size_t y = number / size.x % size.y;
  if (block.z > 1 || grid.z > 1) return fmt::format("({},{},{})", x, y, number / size.x / size.y);
  return block.y > 1 || grid.y > 1 ? fmt::format("({},{})", x, y) : std::to_string(x);
}

}  // namespace

RunningLaunch running_launch;
__thread Running running;

std::string kernel_place(const SourceLine* line) {
  return line != nullptr && line->is_users ? line->place : current_call().stack.user_line();
}

std::string describe_thread(int number) {
  return "thread " + coordinates(number, running_launch.block);
}

std::string describe_block(std::size_t number) {
  return "block " + coordinates(number, running_launch.grid);
}

std::string describe_thread() {
  return describe_thread(running.thread) + " of " + describe_block(running.block->number);
}

}  // namespace cpu_device::detail
