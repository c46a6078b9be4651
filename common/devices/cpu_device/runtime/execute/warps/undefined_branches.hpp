// A branch on an undefined value. Unoptimised code makes one of `a > b ? a : b`, so it is a use
// only if what the lane then does depends on it.
#pragma once

#include <optional>

#include "warp.hpp"

namespace cpu_device::detail::ptx {

// Follows both sides for one lane, without any effect, until they meet. Empty if a side would first
// write to memory that is not the thread's own, call something, or go round a loop.
std::optional<Choice> follow_both_sides(const Instruction* branch, Warp& warp, int lane);

}  // namespace cpu_device::detail::ptx
