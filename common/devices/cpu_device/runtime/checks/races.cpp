#include "races.hpp"

#include <bitset>
#include <cstring>
#include <unordered_map>
#include <utility>

#include "order.hpp"
#include "race_reports.hpp"
#include "releases.hpp"
#include "shadow.hpp"

namespace cpu_device::detail {
namespace {

struct RecentRead {
  std::array<std::uintptr_t, warp_size> addresses;
  Lanes lanes;
  int first_thread;
  unsigned site;
  std::size_t block;
};

// The threads of one block that have stored the value which some bytes now hold.
struct EqualWriters {
  Mark latest;
  std::bitset<most_threads> threads;
};

struct RaceLog {
  // A loop around atomicCAS, or a test before atomicMax, first peeks with a plain read. A read that
  // meets an atomic is a race unless some thread follows it with such an atomic of its own.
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

void note_race(const Race& race) {
  race_log.raced_in_shared |= race.allocation->space == Space::shared;
  report_race(race);
}

// One mark's worth of an access.
struct Piece {
  const Access& access;
  const Allocation& allocation;
  Mark mine;
  std::uintptr_t address;
  std::size_t bytes;
  const void* data;
  const Marks& marks;
  std::size_t index;
  Mark read;
  Mark write;

  Location location() const {
    return location_of(access.address, allocation.space == Space::shared);
  }
  bool is_acquired(Mark theirs, bool even_unfenced = true) const {
    return has_acquired(running.thread, theirs, location(), even_unfenced);
  }
  bool is_excused(Mark theirs) const {
    const bool are_atomic = is_atomic(theirs) && is_atomic(mine) &&
                            (!access.is_for_block || block_of(theirs) == running.block->number);
    return are_atomic || is_acquired(theirs);
  }
  Mark conflict(Mark mark) const {
    for (const Mark theirs : {mark & ~second_access_bits, has_second(mark) ? second_of(mark) : 0}) {
      if (unordered_access(theirs, *running.block, running.thread) != 0 && !is_excused(theirs))
        return theirs;
    }
    return 0;
  }
  // The latest plain write has been compared with the reads before it.
  Mark conflicting_read() const {
    const std::uint32_t compared = is_atomic(write) ? 0 : time_of(write);
    return unordered_read(marks, index, running.thread, [&](Mark other) {
      return time_of(other) < compared || is_excused(other);
    });
  }
  Race race_with(Mark theirs, bool wrote) const {
    return {access, &allocation, mine, theirs, wrote};
  }
};

bool changes_value(const Piece& piece) {
  const auto* value = static_cast<const std::byte*>(piece.access.value);
  return value != nullptr &&
         std::memcmp(value + (piece.address - piece.access.address), piece.data, piece.bytes) != 0;
}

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

// A multiprocessor's cache may still hold bytes that were read before another block changed them.
// Only a fence after the atomic makes it fetch them again.
void check_for_stale_cache(const Piece& piece) {
  if (piece.read == 0 || time_of(piece.read) > time_of(piece.write) || piece.access.is_atomic ||
      piece.access.bypasses_cache ||
      unordered_access(piece.write, *running.block, running.thread) == 0) {
    return;
  }
  const std::size_t writer = block_of(piece.write);
  if (writer == running.block->number || writer == block_of(piece.read) ||
      piece.is_acquired(piece.write, false)) {
    return;
  }
  Race race = piece.race_with(piece.write, true);
  race.advice =
      "The reader may get an old value from its cache, because no __threadfence() follows the "
      "atomic that it waited for. A lock needs a fence after it is taken, too";
  note_race(race);
}

// A fence makes a loop load a plain flag again, so the flag need not be volatile.
bool is_polled_past_fence(const AccessKind& read) {
  return read.only_decides && running_launch.uses.fences;
}

void check_read(const Piece& piece) {
  const Mark theirs = piece.conflict(piece.write);
  if (theirs == 0) return check_for_stale_cache(piece);
  if (is_atomic(theirs) && is_polled_past_fence(piece.access)) {
    acquire_from(piece.location(), running.thread);
  } else if (is_atomic(theirs)) {
    race_log.reads_beside_atomics.try_emplace(site_of(piece.mine), piece.race_with(theirs, true));
  } else if (!has_written_equal_value(piece)) {
    note_race(piece.race_with(theirs, true));
  }
}

// With nobody waiting for it, a volatile store is as much a race with another as a plain one is.
bool overwrites_other_signal(const Piece& piece) {
  const Synchronization& uses = running_launch.uses;
  return !uses.spins && !uses.atomics && !uses.fences && changes_value(piece) &&
         unordered_access(piece.write, *running.block, running.thread) != 0;
}

void check_atomic(const Piece& piece) {
  Mark write = piece.write;
  if (overwrites_other_signal(piece)) return note_race(piece.race_with(write, true));
  if (piece.allocation.space != Space::shared) {
    auto& plain_writes = race_log.writes_under_atomics;
    if (write != 0 && !is_atomic(write)) plain_writes[piece.address] = write;
    const auto plain = plain_writes.find(piece.address);
    if (plain != plain_writes.end()) write = plain->second;
  }
  if (const Mark theirs = piece.conflict(write)) {
    Race race = piece.race_with(theirs, true);
    if (is_atomic(theirs))
      race.advice = "An atomic whose name ends in _block is atomic only within its own block";
    note_race(race);
  }
  if (const Mark theirs = piece.conflicting_read()) {
    Race race = piece.race_with(theirs, false);
    race.is_own_update = piece.access.is_contended;
    race_log.reads_beside_atomics.try_emplace(site_of(theirs), race);
  }
}

void check_write(const Piece& piece) {
  if (const Mark theirs = piece.conflict(piece.write)) {
    if (is_atomic(theirs) || changes_value(piece)) return note_race(piece.race_with(theirs, true));
    note_equal_write(piece);
  } else if (const Mark reader = piece.conflicting_read()) {
    Race race = piece.race_with(reader, false);
    race.is_own_update = piece.access.is_contended && thread_of(piece.read) == running.thread &&
                         block_of(piece.read) == running.block->number;
    note_race(race);
  }
}

// Calls visit(address, marks, index) for each mark's worth of bytes, and then leaves `mine`.
template <typename Visit>
void for_each_mark(const Access& access, SharedVariable* variable, Mark mine, Visit visit) {
  const std::uintptr_t end = access.address + access.bytes;
  for (std::uintptr_t address = access.address; address < end;) {
    Marks& marks = variable != nullptr ? variable->marks : shadow_page(address);
    marks.prepare(access.address, access.bytes, access.is_write);
    const std::size_t step = std::size_t{1} << marks.shift;
    for (std::size_t i = marks.index_of(address); i < marks.size() && address < end;
         ++i, address += step) {
      visit(address, marks, i);
      if (!access.is_write) {
        add_read(marks, i, mine, *running.block);
      } else if (access.is_atomic) {
        add_witness(marks.writes[i], mine, *running.block);
      } else {
        marks.writes[i] = mine;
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
  for_each_mark(
      access, variable, mine, [&](std::uintptr_t address, const Marks& marks, std::size_t i) {
        const void* data =
            variable != nullptr ? &variable->data[address - allocation.base] : pointer_to(address);
        check({access, allocation, mine, address, std::size_t{1} << marks.shift, data, marks, i,
               marks.reads ? marks.reads[i] : 0, marks.writes ? marks.writes[i] : 0});
      });
}

void mark_without_checking(const Access& access) {
  for_each_mark(access, nullptr, mark_of(access), [](const auto&...) {});
}

void match_reads_with_atomics(const WarpAccess& access) {
  auto& recent = race_log.recent_reads;
  if (!access.kind.is_write && !access.kind.is_atomic) {
    if (is_polled_past_fence(access.kind))
      race_log.reads_before_own_atomic[site_of(*running.line)] = true;
    recent[race_log.read_count++ % recent.size()] = {access.addresses, access.lanes,
                                                     access.first_thread, site_of(*running.line),
                                                     running.block->number};
  }
  if (!access.kind.tolerates_stale_read) return;
  for (const RecentRead& read : recent) {
    if (read.first_thread != access.first_thread || race_log.reads_before_own_atomic[read.site] ||
        read.block != running.block->number) {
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
    if (!race_log.reads_before_own_atomic[site]) note_race(race);
  }
  return std::exchange(race_log, {}).raced_in_shared;
}

}  // namespace cpu_device::detail
