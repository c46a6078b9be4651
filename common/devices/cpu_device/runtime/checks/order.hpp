// What orders the accesses of one launch: barriers, warp calls, and fences paired with atomics.
//
// A clock ticks at each of them, and whenever another block starts to run. An access leaves a Mark
// with the clock's reading, from which a later access can tell whether anything came between.
#pragma once

#include "block_state.hpp"

namespace cpu_device::detail {

struct LaunchOrder {
  std::uint32_t now;
  std::uint32_t published;  // by the latest fence
};
extern LaunchOrder launch_order;

std::size_t block_at(std::uint32_t time);
inline std::size_t block_of(Mark mark) { return block_at(time_of(mark)); }

inline bool is_of_block(std::uint32_t time, const BlockState& block) {
  return time >= block.order.resumed ||
         (time >= block.order.start && block_at(time) == block.number);
}

// Whether a warp call, a barrier for some warps, or being the same thread puts `other` at that time
// before `thread` now.
inline bool is_ordered_in_warp(const BlockOrder& order, int thread, int other, std::uint32_t time) {
  if (other == thread) return true;
  if ((other ^ thread) >= warp_size) {
    return !order.partial_barriers.empty() &&
           time < order.partial_barriers[unsigned(thread) / warp_size][unsigned(other) / warp_size];
  }
  return time < order.last_warp_call[unsigned(thread) / warp_size] ||
         (!order.partial_calls.empty() &&
          time < order.partial_calls[thread][unsigned(other) % warp_size]);
}

// The access in `mark` that nothing orders before the next one of `thread`, or 0.
__attribute__((always_inline)) inline Mark unordered_access(Mark mark, const BlockState& block,
                                                            int thread) {
  const std::uint32_t time = time_of(mark);
  if (time < block.order.acquired) return 0;  // as is no mark at all
  if (!is_of_block(time, block)) return mark;
  if (time < block.order.last_barrier) return 0;
  if (!is_ordered_in_warp(block.order, thread, thread_of(mark), time)) return mark;
  if (!has_second(mark)) return 0;
  const Mark second = second_of(mark);
  return is_ordered_in_warp(block.order, thread, thread_of(second), time) ? 0 : second;
}

// For accesses that do not race with each other. The oldest unordered one stays as the witness.
// The second is the lane farthest from it, which a call for part of the warp is likeliest to miss.
__attribute__((always_inline)) inline void add_witness(Mark& mark, Mark mine,
                                                       const BlockState& block) {
  if (unordered_access(mark, block, thread_of(mine)) == 0) {
    mark = mine;
    return;
  }
  const int distance = thread_of(mark) ^ thread_of(mine);
  if (distance < warp_size && distance > distance_of_second(mark) &&
      is_atomic(mark) == is_atomic(mine) && time_of(mark) >= block.order.resumed) {
    mark = with_second(mark, mine);
  }
}

// These concern the running block. They do nothing in a launch that is not checked.
void order_launch_start();
void order_block_start();
void order_block_resumed();
void order_block();
void order_lanes(int first_thread, Lanes lanes);
void order_warps(std::uint32_t warps);  // one bit for each
void order_after_all_blocks();
void publish();

// Whether there has been one since the running block's last barrier.
inline bool follows_fence() { return launch_order.published > running.block->order.last_barrier; }

// For an atomic, or a volatile access: it may be how this block learns of a fence.
inline void acquire() {
  BlockOrder& order = running.block->order;
  order.acquired = std::max(order.acquired, launch_order.published);
}

}  // namespace cpu_device::detail
