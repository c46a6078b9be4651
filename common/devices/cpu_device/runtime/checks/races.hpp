// Races between the threads of one launch, in shared and in global memory.
#pragma once

#include "access.hpp"
#include "block_state.hpp"

namespace cpu_device::detail {

// Marks the bytes, and reports an earlier access that nothing orders before this one. `variable` is
// null for global memory.
void check_races(const Access& access, const Allocation& allocation, SharedVariable* variable);

// Only marks bytes of global memory: the access has been reported as something else.
void mark_without_checking(const Access& access);

// Sees every access of a kernel that has atomics, to tell which plain reads lead up to one.
void match_reads_with_atomics(const WarpAccess& access);

// Reports what had to wait for the end of the launch. Returns whether it raced in shared memory.
bool conclude_races();

}  // namespace cpu_device::detail
