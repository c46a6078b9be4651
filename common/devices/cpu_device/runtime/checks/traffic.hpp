// What memory requests cost: for the simulated clock, and on request the sectors, loaded bytes,
// atomics and bank conflicts of each line of source.
#pragma once

#include "access.hpp"
#include "block_state.hpp"

namespace cpu_device::detail {

constexpr std::size_t sector_bytes = 32;

extern bool counting_traffic;

void count_global_request(const WarpAccess& access);
void count_shared_request(const WarpAccess& access);
void count_texel(const Access& access);
void end_block_traffic(BlockTraffic& traffic);

}  // namespace cpu_device::detail
