// Races between the threads of one launch, in shared and in global memory.
#pragma once

#include "access.hpp"

namespace cpu_device::detail {

// Marks the bytes, and reports an earlier access that nothing orders before this one.
void check_races(const Access& access, const Allocation& allocation);

// Only marks them: the access has been reported as something else.
void mark_without_checking(const Access& access, const Allocation& allocation);

// Whether two writes stored the same value is known only once the second has been made. Call
// resolve_write_conflicts() when the thread stops.
extern bool has_write_conflicts;
void resolve_write_conflicts();

// Reports what had to wait for the end of the launch. Returns whether it raced in shared memory.
bool conclude_races();

}  // namespace cpu_device::detail
