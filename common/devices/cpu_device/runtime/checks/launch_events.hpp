// What the checks do as a launch and its blocks begin and end.
#pragma once

#include "block_state.hpp"
#include "core/ranges.hpp"

namespace cpu_device::detail {

void on_launch_start(dim3 grid, dim3 block, bool is_trusted, Synchronization uses);

// These concern the running block.
void on_block_start();
void on_block_end();

Footprint on_launch_end();

}  // namespace cpu_device::detail
