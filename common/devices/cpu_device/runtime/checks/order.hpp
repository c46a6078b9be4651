// What orders the accesses of one launch: barriers, warp calls, and fences paired with atomics.
//
// A clock ticks at each of them and at each new block. An access leaves a Mark with the clock's
// reading, from which a later access can tell whether anything came between.
#pragma once

#include <cstdint>

#include "kernels/threads.hpp"

namespace cpu_device::detail {

// From the top: 30 bits of time, 10 of thread, 1 for atomic, and the instruction's low 23. 0 is
// none.
using Mark = std::uint64_t;
constexpr int instruction_bits = 23;
constexpr Mark instruction_mask = (Mark{1} << instruction_bits) - 1;

struct Order {
  std::uint32_t now;
  std::uint32_t block_start;
  std::uint32_t last_barrier;
  std::uint32_t published;  // by the latest fence
  std::uint32_t acquired;   // what this block has seen published
  std::array<std::uint32_t, most_threads / warp_size> last_warp_call;
};
extern Order order;

inline std::uint32_t time_of(Mark mark) { return mark >> 34; }
inline int thread_of(Mark mark) { return static_cast<int>(mark >> 24) % most_threads; }
inline bool is_atomic(Mark mark) { return (mark >> instruction_bits & 1) != 0; }

inline Mark mark_now(const void* instruction, bool atomic) {
  return Mark{order.now} << 34 | Mark(thread_number) << 24 | Mark{atomic} << instruction_bits |
         (reinterpret_cast<std::uintptr_t>(instruction) & instruction_mask);
}

// A kernel's instructions lie together, so any one of them supplies the missing bits.
const void* instruction_of(Mark mark, const void* nearby);
std::size_t block_of(Mark mark);

bool synced_by_partial_warp_call(Mark mark);

// Whether the access that left `mark` is certain to come before the running thread's next.
inline bool happens_before(Mark mark) {
  const std::uint32_t time = time_of(mark);
  if (time < order.acquired) return true;  // as is no mark at all
  if (time < order.block_start) return false;
  const int other = thread_of(mark);
  if (other == thread_number || time < order.last_barrier) return true;
  return other / warp_size == thread_number / warp_size &&
         (time < order.last_warp_call[other / warp_size] || synced_by_partial_warp_call(mark));
}

void order_launch_start();
void order_block_start();
void order_block();
void order_lanes(int first_thread, unsigned lanes);

// For an atomic, or a volatile read: it may be how this block learns of a fence.
inline void acquire() { order.acquired = order.published; }

}  // namespace cpu_device::detail
