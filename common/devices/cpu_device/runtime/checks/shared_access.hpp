// What the shared-memory checks do as blocks and launches begin and end.
#pragma once

#include "block_state.hpp"

namespace cpu_device::detail {

// Each block finds its shared memory unwritten, and full of nonsense.
void wipe_shared_memory(BlockState& block);

void conclude_unwritten_shared_reads(bool report_them);

}  // namespace cpu_device::detail
