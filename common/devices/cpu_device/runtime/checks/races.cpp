#include "races.hpp"

#include <fmt/core.h>

#include <bitset>
#include <cstring>
#include <unordered_map>
#include <utility>

#include "core/findings.hpp"
#include "order.hpp"
#include "shadow.hpp"

namespace cpu_device::detail {
namespace {

struct Race {
  Access access;
  const Allocation* allocation;
  Mark mine;
  Mark theirs;
  bool theirs_wrote;
  bool is_own_update = false;  // the writer has read these bytes too
};

struct RecentRead {
  std::array<std::uintptr_t, warp_size> addresses;
  Lanes lanes;
  int first_thread;
  unsigned site;
};

// The threads of one block that have stored the value which some bytes now hold.
struct EqualWriters {
  Mark latest;
  std::bitset<most_threads> threads;
};

struct RaceLog {
  // A loop around atomicCAS, or a test before atomicMax, first peeks with a plain read. A read that
  // meets an atomic is a race only if no thread ever follows that read with an atomic of its own.
  std::map<unsigned, Race> reads_beside_atomics;  // by site
  std::bitset<site_count> reads_before_own_atomic;
  std::array<RecentRead, 16> recent_reads;
  std::size_t read_count;

  std::unordered_map<std::uintptr_t, Mark> writes_under_atomics;  // plain ones, whose marks went
  std::unordered_map<std::uintptr_t, EqualWriters> equal_writers;
  std::size_t equal_writers_block;
  bool raced_in_shared;
};
auto& race_log = *new RaceLog{};

const char* verb(bool wrote, bool atomic) {
  if (!wrote) return "read";
  return atomic ? "updated" : "wrote";
}

void report_race(const Race& race) {
  const bool is_shared = race.allocation->space == Space::shared;
  const Check check = is_shared ? Check::shared_race : Check::global_race;
  race_log.raced_in_shared |= is_shared;
  const Access& access = race.access;
  if (!is_first_occurrence(check, access.instruction)) return;

  const bool same_block = block_of(race.mine) == block_of(race.theirs);
  const std::string here = kernel_place(line_of(race.mine));
  const std::string there = kernel_place(line_of(race.theirs));
  std::string other = describe_thread(thread_of(race.theirs));
  if (!same_block) other += " of " + describe_block(block_of(race.theirs));
  std::string advice = same_block ? "No __syncthreads() comes between them"
                                  : "The blocks of a launch run in no fixed order";
  if (here == there && (race.theirs_wrote || race.is_own_update)) {
    advice += "; for many threads to update one value, use an atomic such as atomicAdd";
  }
  report(check, here, is_shared ? "race in shared memory" : "race in global memory",
         fmt::format("{} of {} {} {}, which {} {}{}. {}", describe_thread(thread_of(race.mine)),
                     describe_block(block_of(race.mine)), verb(access.is_write, access.is_atomic),
                     describe_target(access.address, access.bytes, *race.allocation), other,
                     verb(race.theirs_wrote, is_atomic(race.theirs)), line_suffix(there), advice));
}

// One mark's worth of an access.
struct Piece {
  const Access& access;
  const Allocation& allocation;
  Mark mine;
  std::uintptr_t address;
  std::size_t bytes;
  const void* data;
  Mark read;
  Mark write;

  Mark unordered(Mark mark) const { return unordered_access(mark, *running.block, running.thread); }
  Mark conflict(Mark mark) const {
    return is_atomic(mark) && is_atomic(mine) ? 0 : unordered(mark);
  }
  Race race_with(Mark theirs, bool wrote) const {
    return {access, &allocation, mine, theirs, wrote};
  }
};

// Several threads may store the same value, and each of them may then read it.
void note_equal_write(const Piece& piece) {
  const std::size_t block = running.block->number;
  if (std::exchange(race_log.equal_writers_block, block) != block) race_log.equal_writers.clear();
  EqualWriters& writers = race_log.equal_writers[piece.address];
  if (writers.latest != piece.write) {
    writers.threads.reset();
    writers.threads[thread_of(piece.write)] = block_of(piece.write) == block;
  }
  writers.threads[running.thread] = true;
  writers.latest = piece.mine;
}

bool has_written_equal_value(const Piece& piece) {
  const auto found = race_log.equal_writers.find(piece.address);
  return found != race_log.equal_writers.end() && found->second.latest == piece.write &&
         race_log.equal_writers_block == running.block->number &&
         found->second.threads[running.thread];
}

void check_read(const Piece& piece) {
  const Mark theirs = piece.conflict(piece.write);
  if (theirs == 0) return;
  if (is_atomic(theirs)) {
    race_log.reads_beside_atomics.try_emplace(site_of(piece.mine), piece.race_with(theirs, true));
  } else if (!has_written_equal_value(piece)) {
    report_race(piece.race_with(theirs, true));
  }
}

void check_atomic(const Piece& piece) {
  Mark write = piece.write;
  if (piece.allocation.space != Space::shared) {
    auto& plain_writes = race_log.writes_under_atomics;
    if (write != 0 && !is_atomic(write)) plain_writes[piece.address] = write;
    const auto plain = plain_writes.find(piece.address);
    if (plain != plain_writes.end()) write = plain->second;
  }
  if (const Mark theirs = piece.conflict(write)) report_race(piece.race_with(theirs, true));
  if (const Mark theirs = piece.conflict(piece.read)) {
    race_log.reads_beside_atomics.try_emplace(site_of(theirs), piece.race_with(theirs, false));
  }
}

void check_write(const Piece& piece) {
  if (const Mark theirs = piece.conflict(piece.write)) {
    const auto* value = static_cast<const std::byte*>(piece.access.value);
    if (is_atomic(theirs) ||
        (value != nullptr && std::memcmp(value + (piece.address - piece.access.address), piece.data,
                                         piece.bytes) != 0)) {
      return report_race(piece.race_with(theirs, true));
    }
    note_equal_write(piece);
  } else if (const Mark reader = piece.conflict(piece.read)) {
    Race race = piece.race_with(reader, false);
    race.is_own_update =
        thread_of(piece.read) == running.thread && block_of(piece.read) == running.block->number;
    report_race(race);
  }
}

// Calls visit(address, bytes, read, write) for each mark's worth of bytes, and then leaves `mine`.
template <typename Visit>
void for_each_mark(const Access& access, SharedVariable* variable, Mark mine, Visit visit) {
  const std::uintptr_t end = access.address + access.bytes;
  for (std::uintptr_t address = access.address; address < end;) {
    Marks& marks = variable != nullptr ? variable->marks : shadow_page(address);
    marks.prepare(access.address, access.bytes, access.is_write);
    const std::size_t step = std::size_t{1} << marks.shift;
    for (std::size_t i = marks.index_of(address); i < marks.size() && address < end;
         ++i, address += step) {
      visit(address, step, marks.reads ? marks.reads[i] : 0, marks.writes ? marks.writes[i] : 0);
      if (access.is_write && !access.is_atomic) {
        marks.writes[i] = mine;
      } else {
        add_witness(access.is_write ? marks.writes[i] : marks.reads[i], mine, *running.block);
      }
    }
  }
}

Mark mark_of(const Access& access) {
  return make_mark(launch_order.now, running.thread, site_of(*running.line), access.is_atomic);
}

}  // namespace

void check_races(const Access& access, const Allocation& allocation, SharedVariable* variable) {
  const Mark mine = mark_of(access);
  const auto check = !access.is_write ? check_read : access.is_atomic ? check_atomic : check_write;
  for_each_mark(access, variable, mine,
                [&](std::uintptr_t address, std::size_t bytes, Mark read, Mark write) {
                  const void* data = variable != nullptr
                                         ? &variable->data[address - allocation.base]
                                         : pointer_to(address);
                  check({access, allocation, mine, address, bytes, data, read, write});
                });
}

void mark_without_checking(const Access& access) {
  for_each_mark(access, nullptr, mark_of(access), [](auto...) {});
}

void match_reads_with_atomics(const WarpAccess& access) {
  auto& recent = race_log.recent_reads;
  if (!access.kind.is_write && !access.kind.is_atomic) {
    recent[race_log.read_count++ % recent.size()] = {access.addresses, access.lanes,
                                                     access.first_thread, site_of(*running.line)};
  }
  if (!access.kind.is_write || !access.kind.is_atomic) return;
  for (const RecentRead& read : recent) {
    if (read.first_thread != access.first_thread || race_log.reads_before_own_atomic[read.site]) {
      continue;
    }
    for_each_lane(read.lanes & access.lanes, [&](int lane) {
      if (read.addresses[lane] == access.addresses[lane]) {
        race_log.reads_before_own_atomic[read.site] = true;
      }
    });
  }
}

bool conclude_races() {
  for (const auto& [site, race] : race_log.reads_beside_atomics) {
    if (!race_log.reads_before_own_atomic[site]) report_race(race);
  }
  return std::exchange(race_log, {}).raced_in_shared;
}

}  // namespace cpu_device::detail
