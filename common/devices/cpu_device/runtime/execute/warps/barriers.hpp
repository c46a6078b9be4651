// __syncthreads and the other barriers of a block.
#pragma once

#include "warp.hpp"

namespace cpu_device::detail::ptx {

// Opens each barrier that all its threads have reached, and returns whether there was one.
bool open_barriers(Block& block);

// For when no thread of the block can run. Reports a barrier that only some threads have reached
// and opens it, or returns false if there is none.
bool abandon_barrier(Block& block);

bool is_at_grid_barrier(const Block& block);
void open_grid_barrier(Block& block, bool has_any_block_ended);

}  // namespace cpu_device::detail::ptx
