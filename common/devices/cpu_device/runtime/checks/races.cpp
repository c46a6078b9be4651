#include "races.hpp"

#include <fmt/core.h>

#include <cstring>
#include <set>

#include "core/findings.hpp"
#include "shadow.hpp"

namespace cpu_device::detail {
namespace {

struct Race {
  Access access;
  const Allocation* allocation;
  Mark mine;
  Mark theirs;
  bool theirs_wrote;
};

struct WriteConflict {
  Race race;
  std::uintptr_t address;
  std::size_t bytes;
  std::uint32_t old_value;
};

struct RaceLog {
  std::vector<WriteConflict> writes;
  // A loop around atomicCAS, or a test before atomicMax, first peeks with a plain read. A read that
  // meets an atomic is a race only if no thread ever follows that read with an atomic of its own.
  std::map<const void*, Race> reads_beside_atomics;
  std::set<const void*> reads_before_own_atomic;
  std::vector<std::pair<std::uintptr_t, const void*>> own_reads_beside_atomics;
  std::map<std::uintptr_t, Mark> writes_under_atomics;  // plain ones, whose marks were replaced
  bool raced_in_shared = false;
};

auto& race_log = *new RaceLog;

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
  const sys::Stack here = stack_at(access.instruction);
  const sys::Stack there = stack_at(instruction_of(race.theirs, access.instruction));
  std::string other = describe_thread(thread_of(race.theirs));
  if (!same_block) other += " of " + describe_block(block_of(race.theirs));
  std::string advice = same_block ? "No __syncthreads() comes between them"
                                  : "The blocks of a launch run in no fixed order";
  if (race.theirs_wrote && here.user_line() == there.user_line()) {
    advice += "; for many threads to update one value, use an atomic such as atomicAdd";
  }
  report(check, here, is_shared ? "race in shared memory" : "race in global memory",
         fmt::format("{} of {} {} {}, which {} {}{}. {}", describe_thread(thread_of(race.mine)),
                     describe_block(block_of(race.mine)), verb(access.is_write, access.is_atomic),
                     describe_target(access.address, access.bytes, *race.allocation), other,
                     verb(race.theirs_wrote, is_atomic(race.theirs)), line_suffix(there), advice));
}

bool conflicts(Mark theirs, Mark mine) {
  return !happens_before(theirs) && !(is_atomic(theirs) && is_atomic(mine));
}

void check_read(const Access& access, const Allocation& allocation, Mark mine, Mark write) {
  if (!conflicts(write, mine)) return;
  const Race race{access, &allocation, mine, write, true};
  if (!is_atomic(write)) return report_race(race);
  race_log.reads_beside_atomics.try_emplace(access.instruction, race);
  race_log.own_reads_beside_atomics.emplace_back(access.address, access.instruction);
  has_write_conflicts = true;
}

void check_atomic(const Access& access, const Allocation& allocation, Mark mine, Mark read,
                  Mark write) {
  if (allocation.space != Space::shared) {
    if (write != 0 && !is_atomic(write)) race_log.writes_under_atomics[access.address] = write;
    const auto plain = race_log.writes_under_atomics.find(access.address);
    if (plain != race_log.writes_under_atomics.end()) write = plain->second;
  }
  if (conflicts(write, mine)) report_race({access, &allocation, mine, write, true});
  for (const auto& [address, instruction] : race_log.own_reads_beside_atomics) {
    if (address == access.address) race_log.reads_before_own_atomic.insert(instruction);
  }
  race_log.own_reads_beside_atomics.clear();
  if (read == 0 || is_atomic(read)) return;
  const void* reader = instruction_of(read, access.instruction);
  if (!happens_before(read)) {
    race_log.reads_beside_atomics.try_emplace(reader, Race{access, &allocation, mine, read, false});
  } else if (thread_of(read) == thread_number && time_of(read) == order.now) {
    race_log.reads_before_own_atomic.insert(reader);
  }
}

void check_write(const Access& access, const Allocation& allocation, Mark mine, Mark read,
                 Mark write, std::uintptr_t address, std::size_t bytes) {
  if (conflicts(write, mine)) {
    WriteConflict conflict{{access, &allocation, mine, write, true}, address, bytes, 0};
    if (is_atomic(write)) return report_race(conflict.race);
    std::memcpy(&conflict.old_value, pointer_to(address), bytes);
    race_log.writes.push_back(conflict);
    has_write_conflicts = true;
  } else if (conflicts(read, mine)) {
    report_race({access, &allocation, mine, read, false});
  }
}

// Calls visit(address, bytes, read, write) for each mark's worth of bytes, and then leaves `mine`.
template <typename Visit>
void for_each_mark(const Access& access, const Allocation& allocation, Mark mine, Visit visit) {
  const std::uintptr_t end = access.address + access.bytes;
  for (std::uintptr_t address = access.address; address < end;) {
    ShadowPage& page = shadow_page(address, allocation.space == Space::shared);
    page.prepare(access.address, access.bytes, access.is_write);
    const std::size_t step = std::size_t{1} << page.shift;
    for (std::size_t i = page.index_of(address); i < page.size() && address < end;
         ++i, address += step) {
      visit(address, step, page.reads ? page.reads[i] : 0, page.writes ? page.writes[i] : 0);
      // Of accesses that do not race with each other, the oldest unordered one is the witness.
      Mark& mark = access.is_write ? page.writes[i] : page.reads[i];
      if ((access.is_write && !access.is_atomic) || happens_before(mark)) mark = mine;
    }
  }
}

}  // namespace

bool has_write_conflicts = false;

void check_races(const Access& access, const Allocation& allocation) {
  const Mark mine = mark_now(access.instruction, access.is_atomic);
  for_each_mark(access, allocation, mine,
                [&](std::uintptr_t address, std::size_t bytes, Mark read, Mark write) {
                  if (!access.is_write) {
                    check_read(access, allocation, mine, write);
                  } else if (access.is_atomic) {
                    check_atomic(access, allocation, mine, read, write);
                  } else {
                    check_write(access, allocation, mine, read, write, address, bytes);
                  }
                });
}

void mark_without_checking(const Access& access, const Allocation& allocation) {
  for_each_mark(access, allocation, mark_now(access.instruction, access.is_atomic), [](auto...) {});
}

void resolve_write_conflicts() {
  for (const WriteConflict& write : race_log.writes) {
    if (std::memcmp(&write.old_value, pointer_to(write.address), write.bytes) != 0) {
      report_race(write.race);
    }
  }
  race_log.writes.clear();
  race_log.own_reads_beside_atomics.clear();
  has_write_conflicts = false;
}

bool conclude_races() {
  for (const auto& [reader, race] : race_log.reads_beside_atomics) {
    if (race_log.reads_before_own_atomic.count(reader) == 0) report_race(race);
  }
  const bool raced_in_shared = race_log.raced_in_shared;
  race_log = {};
  return raced_in_shared;
}

}  // namespace cpu_device::detail
