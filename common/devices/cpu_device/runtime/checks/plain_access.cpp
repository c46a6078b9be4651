#include "plain_access.hpp"

namespace cpu_device::detail {
namespace {

// Marks are compared as signed numbers, and each answer is 0 or all ones, because that is what
// vector instructions do.
using Signed = std::int64_t;

Signed mask_if(bool condition) { return condition ? -1 : 0; }
Signed mark_at(std::uint32_t time) { return static_cast<Signed>(make_mark(time, 0, 0, false)); }

constexpr Signed lane_field = Signed{warp_size - 1} << 24;
constexpr Signed thread_field = Signed{most_threads - 1} << 24;
constexpr Signed atomic_field = 1 << 14;
constexpr Signed second_field = second_access_bits;

struct RunLimits {
  Signed acquired;
  Signed start;
  Signed resumed;
  Signed last_barrier;
  Signed now;

  Signed is_ordered(Signed mark, Signed mine) const {
    const Signed is_own =
        mask_if(((mark ^ (mine & thread_field)) & (thread_field | second_field)) == 0);
    return mask_if(mark < acquired) |
           (~mask_if(mark < resumed) & (mask_if(mark < last_barrier) | is_own));
  }
};

// Most reads find marks that they would leave as they are: of an earlier block, of another warp at
// this moment, or of two lanes of their own.
__attribute__((always_inline)) inline bool are_settled(const Mark* marks, const RunLimits& limits,
                                                       Signed mine) {
  constexpr Signed telling_fields = (thread_field ^ lane_field) | second_field;
  const Signed own_warp = mine & (thread_field ^ lane_field);
  Signed is_open = 0;  // in its sign bit, which a subtraction sets if the first number is less
#pragma GCC unroll 1
  for (std::size_t i = 0; i < run_lanes; ++i) {
    const auto mark = Signed(marks[i]);
    const Signed is_not_current = (mark - limits.now) | (((mark & telling_fields) ^ own_warp) - 1);
    is_open |= (mark - limits.acquired) | (~(mark - limits.start) & is_not_current);
  }
  return is_open >= 0;
}

CPU_DEVICE_VECTORIZED bool mark_eights(const Marks& marks, const MarkRun& run, bool is_write,
                                       Signed first_mine) {
  const std::size_t first = run.first;
  const unsigned lane_shift = run.lane_shift;
  const BlockOrder& order = running.block->order;
  const RunLimits limits{mark_at(order.acquired), mark_at(order.start), mark_at(order.resumed),
                         mark_at(order.last_barrier), mark_at(launch_order.now)};
  for (std::size_t done = 0; done < run.count; done += run_lanes) {
    if (!marks.writes && are_settled(&marks.reads[first + done], limits, first_mine)) continue;
    std::array<Signed, run_lanes> mine;  // NOLINT(cppcoreguidelines-pro-type-member-init)
    const auto for_each_of_eight = [](auto visit) __attribute__((always_inline)) {
#pragma GCC unroll 1
      for (std::size_t i = 0; i < run_lanes; ++i) visit(i);
    };
    for_each_of_eight(
        [&](std::size_t i) { mine[i] = first_mine + Signed((done + i) >> lane_shift << 24); });
    Signed is_simple = -1;
    const auto require_ordered = [&](const Mark* earlier) __attribute__((always_inline)) {
      if (earlier == nullptr) return;
      for_each_of_eight([&](std::size_t i) {
        is_simple &= limits.is_ordered(Signed(earlier[first + done + i]), mine[i]);
      });
    };
    require_ordered(marks.writes.get());
    if (is_write) require_ordered(marks.reads.get());
    if (is_simple == 0) return false;
    Mark* const own = (is_write ? marks.writes : marks.reads).get() + first + done;
    if (is_write) {
      for_each_of_eight([&](std::size_t i) { own[i] = mine[i]; });
      continue;
    }
    // What add_witness() does, for a mark that is ordered, of an earlier block, or of this moment.
    const Signed site = site_of(Mark(first_mine));
    for_each_of_eight([&](std::size_t i) {
      const auto mark = Signed(own[i]);
      const Signed is_replaced = limits.is_ordered(mark, mine[i]);
      const Signed is_current = ~mask_if(mark < limits.now);
      const Signed difference = mark ^ (mine[i] & thread_field);
      const Signed takes_second =
          is_current &
          mask_if((difference & ((thread_field ^ lane_field) | atomic_field | second_field)) == 0);
      const Signed kept =
          mark | (takes_second & (Signed(Mark(difference & lane_field) >> 15) | site));
      own[i] = (is_replaced & mine[i]) | (~is_replaced & kept);
      is_simple &= is_replaced | is_current | mask_if(mark < limits.start);
    });
    if (is_simple == 0) return false;
  }
  return true;
}

}  // namespace

bool mark_run_if_ordered(const Marks& marks, const MarkRun& run, bool is_write, Mark mine) {
  return mark_eights(marks, run, is_write, Signed(mine));
}

}  // namespace cpu_device::detail
