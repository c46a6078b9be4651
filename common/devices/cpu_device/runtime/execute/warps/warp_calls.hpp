// Shuffles, votes and the other calls in which the lanes of a mask meet.
#pragma once

#include "warp.hpp"

namespace cpu_device::detail::ptx {

// Carries out each waiting call whose lanes have all arrived.
void complete_warp_calls(Warp& warp);

// For when no thread of the block can run. If lanes of this warp wait in a call, it reports the
// lane that they wait for, carries the call out without it, and returns true.
bool abandon_warp_call(Warp& warp);

// "thread 3 ended without reaching it", or where it waits instead.
std::string describe_absence(Warp& warp, int lane);

}  // namespace cpu_device::detail::ptx
