// What memory requests cost: for the simulated clock, and on request the sectors, loaded bytes,
// atomics and bank conflicts of each line of source.
#pragma once

#include "access.hpp"
#include "block_state.hpp"

namespace cpu_device::detail {

constexpr std::size_t sector_bytes = 32;

extern bool counting_traffic;

// How often the banks of shared memory have to serve one request.
struct BankPasses {
  std::size_t needed = 0;
  std::size_t conflicts = 0;  // the extra ones
};
BankPasses bank_passes(const WarpAccess& access);

// Hears of every request before it is checked, while `access_listener` points to it.
class AccessListener {
 public:
  virtual ~AccessListener() = default;
  virtual void on_request(const WarpAccess& access, bool is_shared) = 0;
  virtual void on_texel(const Access& access) = 0;
};
extern AccessListener* access_listener;

void count_global_request(const WarpAccess& access);
void count_shared_request(const WarpAccess& access);
void count_texel(const Access& access);
void end_block_traffic(BlockTraffic& traffic);

}  // namespace cpu_device::detail
