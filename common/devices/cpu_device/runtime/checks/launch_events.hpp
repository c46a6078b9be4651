// What the checks do as a launch, its blocks and its threads begin and end.
#pragma once

#include "races.hpp"
#include "core/ranges.hpp"

namespace cpu_device::detail {

void on_launch_start();
void on_block_start();

// The thread has ended, or is about to wait.
inline void on_thread_stop() {
  if (has_write_conflicts) resolve_write_conflicts();
}

Footprint on_launch_end();

}  // namespace cpu_device::detail
