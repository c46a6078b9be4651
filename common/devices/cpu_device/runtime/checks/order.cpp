#include "order.hpp"

#include <algorithm>
#include <vector>

#include "traffic.hpp"

namespace cpu_device::detail {
namespace {

constexpr std::uint32_t last_tick = (1 << 30) - 1;

struct SyncHistory {
  std::vector<std::uint32_t> block_starts;
  // For each thread and each lane of its warp. Empty until a call leaves lanes out.
  std::vector<std::array<std::uint32_t, warp_size>> partial_calls;
};

auto& sync_history = *new SyncHistory;

std::uint32_t tick() {
  if (order.now < last_tick) return ++order.now;
  order.acquired = order.published = last_tick + 1;  // from here on, nothing counts as a race
  return order.published;
}

}  // namespace

Order order;

const void* instruction_of(Mark mark, const void* nearby) {
  const auto here = reinterpret_cast<std::uintptr_t>(nearby);
  constexpr std::uintptr_t half = instruction_mask / 2;
  const auto distance =
      static_cast<std::ptrdiff_t>(((mark - here + half) & instruction_mask) - half);
  return static_cast<const char*>(nearby) + distance;
}

std::size_t block_of(Mark mark) {
  const auto& starts = sync_history.block_starts;
  return std::upper_bound(starts.begin(), starts.end(), time_of(mark)) - starts.begin() - 1;
}

bool synced_by_partial_warp_call(Mark mark) {
  const auto& calls = sync_history.partial_calls;
  return !calls.empty() && time_of(mark) < calls[thread_number][thread_of(mark) % warp_size];
}

void order_launch_start() {
  order = {};
  order.published = 1;
  sync_history = {};
}

void order_block_start() {
  order.acquired = 1;
  order.block_start = tick();
  sync_history.block_starts.push_back(order.block_start);
}

void order_block() {
  order.last_barrier = tick();
  end_shared_requests();
}

void order_lanes(int first_thread, unsigned lanes) {
  const std::uint32_t time = tick();
  if (lanes == ~0u) {
    order.last_warp_call[first_thread / warp_size] = time;
    return;
  }
  sync_history.partial_calls.resize(thread_count);
  for (unsigned a = lanes; a != 0; a &= a - 1) {
    auto& met = sync_history.partial_calls[first_thread + __builtin_ctz(a)];
    for (unsigned b = lanes; b != 0; b &= b - 1) met[__builtin_ctz(b)] = time;
  }
}

void fence() { order.published = tick(); }

}  // namespace cpu_device::detail
