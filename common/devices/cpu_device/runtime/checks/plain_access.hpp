// The quick way through the race check, for an aligned access that is not atomic.
#pragma once

#include <cstring>
#include <utility>

#include "access.hpp"
#include "order.hpp"
#include "shadow.hpp"

namespace cpu_device::detail {

// `bytes` is 1, 2, 4 or a multiple of 8.
inline bool are_all_written(const std::uint8_t* flags, std::size_t bytes) {
  const auto word_at = [&](std::size_t at) {
    return *reinterpret_cast<const std::uint64_t*>(flags + at);
  };
  if (bytes == 4) return *reinterpret_cast<const std::uint32_t*>(flags) == 0x0101'0101;
  if (bytes < 4) return (flags[0] & flags[bytes - 1] & is_defined) != 0;
  std::uint64_t all = word_at(0);
  for (std::size_t at = 8; at < bytes; at += 8) all &= word_at(at);
  return all == 0x0101'0101'0101'0101;
}

// Leaves one lane's mark and returns true, unless there is an earlier access to look into.
__attribute__((always_inline)) inline bool mark_if_ordered(Marks& marks, std::uintptr_t address,
                                                           std::size_t bytes, bool is_write,
                                                           Mark mine, const BlockState& block) {
  marks.prepare(address, bytes, is_write);
  Mark* const reads = marks.reads.get();
  Mark* const writes = marks.writes.get();
  const std::size_t first = marks.index_of(address);
  for (std::size_t i = first; i < first + (bytes >> marks.shift); ++i) {
    if (writes != nullptr && unordered_access(writes[i], block, thread_of(mine)) != 0) return false;
    if (!is_write) {
      add_read(marks, i, mine, block);
    } else if (marks.other_reads
                   ? unordered_read(marks, i, thread_of(mine), [](Mark) { return false; }) == 0
                   : reads == nullptr || unordered_access(reads[i], block, thread_of(mine)) == 0) {
      writes[i] = mine;
    } else {
      return false;
    }
  }
  return true;
}

// The marks of lanes whose values lie one after another.
struct MarkRun {
  std::size_t first;
  std::size_t count;    // a multiple of eight
  unsigned lane_shift;  // each lane has 2 to this power
};

// The same for such lanes, of which `mine` is the first's. It knows only the simple cases.
bool mark_run_if_ordered(const Marks& marks, const MarkRun& run, bool is_write, Mark mine);

inline Mark mark_of_lane_0(const WarpAccess& access) {
  return make_mark(launch_order.now, access.first_thread, site_of(*running.line), false);
}

// Returns the lanes that it has marked. marks_for(address, bytes) is null for bytes that need a
// closer look, and flags_of(address) points to the flags that say which have been written.
template <typename MarksFor, typename FlagsOf>
Lanes accept_plain(const WarpAccess& access, MarksFor marks_for, FlagsOf flags_of) {
  const std::size_t bytes = access.kind.bytes;
  const bool is_write = access.kind.is_write;
  const Mark mine = mark_of_lane_0(access);
  Lanes accepted = 0;
  for (int first = 0, count = run_lanes; first < warp_size; first += count) {
    count = run_lanes;
    if (!has_lane(access.in_runs, first)) continue;
    const std::uintptr_t address = access.addresses[first];
    const std::size_t room = shadow_page_bytes - address % shadow_page_bytes;
    while (first + count < warp_size && has_lane(access.in_runs, first + count) &&
           access.addresses[first + count] == address + count * bytes &&
           (count + run_lanes) * bytes <= room) {
      count += run_lanes;
    }
    Marks* const marks = marks_for(address, count * bytes);
    if (marks == nullptr) continue;
    marks->prepare(address, bytes, is_write);
    const unsigned lane_shift = __builtin_ctzll(bytes) - marks->shift;
    if (marks->other_reads ||
        !mark_run_if_ordered(
            *marks, {marks->index_of(address), std::size_t(count) << lane_shift, lane_shift},
            is_write, with_lane(mine, first))) {
      continue;
    }
    if (is_write) std::memset(flags_of(address), 1, count * bytes);
    accepted |= all_lanes >> (warp_size - count) << first;
  }
  std::uintptr_t previous = 0;
  bool is_read = false;  // the previous address; its mark has room for the first and last reader
  for (Lanes rest = access.lanes & ~accepted; rest != 0; rest &= rest - 1) {
    const int lane = first_lane(rest);
    const std::uintptr_t address = access.addresses[lane];
    if (address != std::exchange(previous, address)) is_read = false;
    const Lanes later = rest & (rest - 1);
    if (!is_read || later == 0 || access.addresses[first_lane(later)] != address) {
      Marks* const marks = marks_for(address, bytes);
      if (!marks ||
          !mark_if_ordered(*marks, address, bytes, is_write, with_lane(mine, lane), *running.block))
        continue;
      if (is_write) std::memset(flags_of(address), 1, bytes);
      is_read = !marks->writes && !marks->other_reads;
    }
    accepted |= Lanes{1} << lane;
  }
  return accepted;
}

}  // namespace cpu_device::detail
