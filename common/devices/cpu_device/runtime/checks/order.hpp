// What orders the accesses of one launch: barriers and warp calls. releases.hpp adds fences.
//
// A clock ticks at each of them, and whenever another block starts to run. An access leaves a Mark
// with the clock's reading, from which a later access can tell whether anything came between.
#pragma once

#include "block_state.hpp"

namespace cpu_device::detail {

struct LaunchOrder {
  std::uint32_t now;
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

// Calls is_excused(access) for the reads of a mark's bytes that nothing here orders before the next
// access of `thread`, and returns the first for which it is false.
template <typename IsExcused>
Mark unordered_read(const Marks& marks, std::size_t index, int thread, IsExcused is_excused) {
  const Mark oldest = marks.reads ? marks.reads[index] : 0;
  const auto counts = [&](Mark read) {
    return unordered_access(read, *running.block, thread) != 0 && !is_excused(read);
  };
  if (oldest == 0) return 0;
  const Mark first = oldest & ~second_access_bits;
  if (counts(first)) return first;
  if (has_second(oldest) && counts(second_of(oldest))) return second_of(oldest);
  if (!marks.other_reads) return 0;
  const OtherReads& others = marks.other_reads[index];
  if (counts(others.latest)) return others.latest;
  for (Lanes rest = others.lanes; rest != 0; rest &= rest - 1) {
    const Mark read = with_lane(first & ~with_lane(0, warp_size - 1), first_lane(rest));
    if (counts(read)) return read;
  }
  return 0;
}

void add_to_other_reads(Marks& marks, std::size_t index, Mark mine);

__attribute__((always_inline)) inline void add_read(Marks& marks, std::size_t index, Mark mine,
                                                    const BlockState& block) {
  marks.other_reads ? add_to_other_reads(marks, index, mine)
                    : add_witness(marks.reads[index], mine, block);
}

// Returns its new reading.
std::uint32_t advance_clock();

// These concern the running block. They do nothing in a launch that is not checked.
void order_launch_start();
void order_block_start();
void order_block_resumed();
void order_block();
void order_lanes(int first_thread, Lanes lanes);
void order_warps(std::uint32_t warps);  // one bit for each
void order_after_all_blocks();

}  // namespace cpu_device::detail
