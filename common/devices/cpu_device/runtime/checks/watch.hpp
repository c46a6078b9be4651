// What the checks do as a launch, its blocks and its threads begin and end.
#pragma once

#include "races.hpp"
#include "streams/ranges.hpp"

namespace cpu_device::detail {

void watch_launch_start();
void watch_block_start();

// The thread has ended, or is about to wait.
inline void watch_thread_stop() {
  if (has_unsettled_writes) settle_writes();
}

Footprint watch_launch_end();

}  // namespace cpu_device::detail
