// Counts sectors, loaded bytes, atomics and bank conflicts, for each line of source.
#pragma once

#include "access.hpp"

namespace cpu_device::detail {

extern bool counting_traffic;

void count_traffic_of(const Access& access, const Allocation& allocation);

// A barrier ends the requests that came before it.
void end_shared_requests();
void end_block_traffic();

}  // namespace cpu_device::detail
