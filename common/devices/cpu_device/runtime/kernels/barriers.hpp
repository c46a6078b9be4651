// Decides when waiting threads may go on: at __syncthreads, and in the calls of a warp.
#pragma once

namespace cpu_device::detail {

// Makes ready each group among the threads [first, end) whose lanes have all arrived. Returns
// whether there was one.
bool complete_warp_calls(int first, int end);

// For when no thread of the block can run. Opens the barrier, and reports one that not all have
// reached. Returns false if every thread has ended.
bool release_waiting_threads();

}  // namespace cpu_device::detail
