// How lanes enter a function, and which of a warp's paths runs next.
#pragma once

#include "warp.hpp"

namespace cpu_device::detail::ptx {

// Adds a path at the start of `function`. The caller is the running frame, if there is one.
Frame& enter(Warp& warp, const Function& function, const Instruction* call, Lanes lanes);

// Runs the warp until each lane has ended, waits for other warps, or has given way. Returns whether
// any has given way.
bool run_warp(Warp& warp);

// Moves these lanes of a waiting path to the instruction after the one that they wait in.
void release(Warp& warp, std::size_t path, Lanes lanes);

}  // namespace cpu_device::detail::ptx
