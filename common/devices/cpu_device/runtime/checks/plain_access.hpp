// The quick way through the race check, for an aligned access that is not atomic.
#pragma once

#include <cstring>

#include "access.hpp"
#include "order.hpp"

namespace cpu_device::detail {

template <std::size_t Bytes>
bool are_all_written(const std::uint8_t* flags) {
  static constexpr std::uint8_t ones[16] = {1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1};
  return std::memcmp(flags, ones, Bytes) == 0;
}

// Leaves the access's mark and returns true, unless there is an earlier access to look into.
template <std::size_t Bytes, bool IsWrite>
__attribute__((always_inline)) inline bool mark_if_ordered(Marks& marks, std::uintptr_t address,
                                                           Mark mine, const BlockState& block) {
  marks.prepare(address, Bytes, IsWrite);
  const std::size_t first = marks.index_of(address);
  const std::size_t end = first + (Bytes >> marks.shift);
  const auto are_ordered = [&](const Mark* earlier) {
    for (std::size_t i = first; earlier != nullptr && i < end; ++i) {
      if (unordered_access(earlier[i], block, thread_of(mine)) != 0) return false;
    }
    return true;
  };
  if (!are_ordered(marks.writes.get()) || (IsWrite && !are_ordered(marks.reads.get()))) {
    return false;
  }
  Mark* const own = IsWrite ? marks.writes.get() : marks.reads.get();
  for (std::size_t i = first; i < end; ++i) {
    if constexpr (IsWrite) {
      own[i] = mine;
    } else {
      add_witness(own[i], mine, block);
    }
  }
  return true;
}

// Returns visit(bytes, is_write) with both as compile-time constants, or 0 for an unusual size.
template <typename Visit>
Lanes with_constant_kind(const AccessKind& kind, Visit visit) {
  const auto with_size = [&](auto bytes) {
    return kind.is_write ? visit(bytes, std::true_type{}) : visit(bytes, std::false_type{});
  };
  switch (kind.bytes) {
    case 1: return with_size(std::integral_constant<std::size_t, 1>{});
    case 2: return with_size(std::integral_constant<std::size_t, 2>{});
    case 4: return with_size(std::integral_constant<std::size_t, 4>{});
    case 8: return with_size(std::integral_constant<std::size_t, 8>{});
    case 16: return with_size(std::integral_constant<std::size_t, 16>{});
    default: return 0;
  }
}

inline Mark mark_of_lane_0(const WarpAccess& access) {
  return make_mark(launch_order.now, access.first_thread, site_of(*running.line), false);
}

}  // namespace cpu_device::detail
