#include "order.hpp"

#include <algorithm>

#include "releases.hpp"

namespace cpu_device::detail {
namespace {

constexpr std::uint32_t last_tick = (1 << 29) - 2;

// When each block began a turn.
struct Turn {
  std::uint32_t time;
  std::uint32_t block;
};
auto& turns = *new std::vector<Turn>;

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

void add_to_other_reads(Marks& marks, std::size_t index, Mark mine) {
  Mark& oldest = marks.reads[index];
  OtherReads& others = marks.other_reads[index];
  const auto is_of_my_warp = [&](Mark read) {
    return (thread_of(read) ^ thread_of(mine)) < warp_size &&
           is_of_block(time_of(read), *running.block);
  };
  if (unordered_read(marks, index, thread_of(mine), [](Mark) { return false; }) == 0) {
    oldest = mine;
    others = {};
  } else if (is_of_my_warp(oldest) && is_atomic(oldest) == is_atomic(mine)) {
    others.lanes |= Lanes{1} << thread_of(mine) % warp_size;
    if (others.latest == 0 || is_of_my_warp(others.latest)) others.latest = mine;
  } else {
    others.latest = mine;
  }
}

std::uint32_t advance_clock() {
  if (launch_order.now < last_tick) return ++launch_order.now;
  // From here on, nothing counts as a race.
  return running.block->order.acquired = last_tick + 1;
}

void order_launch_start() {
  launch_order = {};
  clear_releases();
  turns.clear();
}

void order_block_start() {
  BlockOrder& order = running.block->order;
  order.acquired = 1;
  running.block->releases.clear();
  order_block_resumed();
  order.start = order.last_barrier = order.resumed;
}

void order_block_resumed() {
  if (!running_launch.is_checked) return;
  running.block->order.resumed = advance_clock();
  turns.push_back({running.block->order.resumed, std::uint32_t(running.block->number)});
}

void order_block() {
  if (!running_launch.is_checked) return;
  share_among_warps(~0U);
  running.block->order.last_barrier = advance_clock();
}

void order_lanes(int first_thread, Lanes lanes) {
  if (!running_launch.is_checked) return;
  BlockOrder& order = running.block->order;
  share_among_lanes(first_thread, lanes);
  const std::uint32_t time = advance_clock();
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
  share_among_warps(warps);
  const std::uint32_t time = advance_clock();
  order.partial_barriers.resize(most_threads / warp_size);
  meet(order.partial_barriers.data(), warps, time);
  for_each_lane(warps, [&](int warp) { order.last_warp_call[warp] = time; });
}

void order_after_all_blocks() {
  if (!running_launch.is_checked) return;
  order_block();
  running.block->order.acquired = running.block->order.last_barrier;
}

}  // namespace cpu_device::detail
