#include "order.hpp"

#include <algorithm>

namespace cpu_device::detail {
namespace {

constexpr std::uint32_t last_tick = (1 << 29) - 2;

// When each block began a turn.
struct Turn {
  std::uint32_t time;
  std::uint32_t block;
};
auto& turns = *new std::vector<Turn>;

std::uint32_t tick() {
  if (launch_order.now < last_tick) return ++launch_order.now;
  // From here on, nothing counts as a race.
  return running.block->order.acquired = launch_order.published = last_tick + 1;
}

// Some lanes of a warp, or some warps of a block, meet. Each also learns of all whom the others
// have met before.
void meet(std::array<std::uint32_t, warp_size>* meetings, std::uint32_t members,
          std::uint32_t time) {
  std::array<std::uint32_t, warp_size> met{};
  for_each_lane(members, [&](int member) {
    for (std::size_t i = 0; i < met.size(); ++i) met[i] = std::max(met[i], meetings[member][i]);
    met[member] = time;
  });
  for_each_lane(members, [&](int member) { meetings[member] = met; });
}

}  // namespace

LaunchOrder launch_order;

__attribute__((noinline)) std::size_t block_at(std::uint32_t time) {
  const auto is_over = [=](Turn turn) { return turn.time <= time; };
  return std::prev(std::partition_point(turns.begin(), turns.end(), is_over))->block;
}

void order_launch_start() {
  launch_order = {0, 1};
  turns.clear();
}

void order_block_start() {
  BlockOrder& order = running.block->order;
  order.acquired = 1;
  order_block_resumed();
  order.start = order.last_barrier = order.resumed;
}

void order_block_resumed() {
  if (!running_launch.is_checked) return;
  running.block->order.resumed = tick();
  turns.push_back({running.block->order.resumed, std::uint32_t(running.block->number)});
}

void order_block() {
  if (running_launch.is_checked) running.block->order.last_barrier = tick();
}

void order_lanes(int first_thread, Lanes lanes) {
  if (!running_launch.is_checked) return;
  BlockOrder& order = running.block->order;
  const std::uint32_t time = tick();
  if (lanes == all_lanes) {
    order.last_warp_call[first_thread / warp_size] = time;
    return;
  }
  order.partial_calls.resize(running_launch.threads);
  meet(&order.partial_calls[first_thread], lanes, time);
}

void order_warps(std::uint32_t warps) {
  if (!running_launch.is_checked) return;
  BlockOrder& order = running.block->order;
  const std::uint32_t time = tick();
  order.partial_barriers.resize(most_threads / warp_size);
  meet(order.partial_barriers.data(), warps, time);
  for_each_lane(warps, [&](int warp) { order.last_warp_call[warp] = time; });
}

void order_after_all_blocks() {
  if (!running_launch.is_checked) return;
  order_block();
  running.block->order.acquired = running.block->order.last_barrier;
}

void publish() {
  if (running_launch.is_checked) launch_order.published = tick();
}

}  // namespace cpu_device::detail
