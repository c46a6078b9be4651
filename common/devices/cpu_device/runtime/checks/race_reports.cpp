#include "race_reports.hpp"

#include <fmt/core.h>

#include <utility>

#include "core/findings.hpp"
#include "order.hpp"

namespace cpu_device::detail {
namespace {

const char* verb(bool wrote, bool atomic) {
  if (!wrote) return "read";
  return atomic ? "updated" : "wrote";
}

// For a kernel whose threads signal each other.
std::string advice_on_fences(bool same_block) {
  if (!running_launch.uses.fences) {
    return "If an atomic or a flag is meant to order them, put __threadfence() between the first "
           "thread's access and its signal, and for a lock also just after it is taken";
  }
  return std::string(
             "A fence orders them only if the first thread makes its access, the fence and then an "
             "atomic write, and the second thread tests the result of an atomic on that same "
             "address") +
         (same_block ? "" : "; __threadfence_block() does not reach other blocks");
}

std::string advice_for(const Race& race, bool same_block, bool same_line) {
  if (race.advice != nullptr) return race.advice;
  const Access& access = race.access;
  const Synchronization& uses = running_launch.uses;
  const bool same_warp = same_block && (thread_of(race.mine) ^ thread_of(race.theirs)) < warp_size;
  if (access.is_volatile && !access.is_update && same_warp && !access.is_contended) {
    return "volatile does not order them, and the lanes of a warp need not run in step. Put "
           "__syncwarp() between the reads and the writes of each step";
  }
  std::string cause = same_block ? "No __syncthreads() comes between them"
                                 : "The blocks of a launch run in no fixed order";
  if (access.is_update && !race.theirs_wrote && same_block)
    return cause + ". To learn the value before an update, use what the atomic returns";
  if (access.is_write && race.theirs_wrote && !same_block &&
      is_atomic(race.mine) != is_atomic(race.theirs))
    return cause + ". Set the starting value before the launch, for example with cudaMemset";
  const bool is_update = same_line && (race.theirs_wrote || race.is_own_update);
  if (uses.spins || (uses.polls && (uses.fences || !is_update)))
    return cause + ". " + advice_on_fences(same_block);
  if (is_update)
    return cause + "; for many threads to update one value, use an atomic such as atomicAdd";
  if (same_block) return cause;
  return cause +
         ", and no barrier waits for other blocks. Write to a second buffer, or finish the work in "
         "a second launch";
}

// An atomic that meets another block's plain read is right, and the read is the mistake.
Race with_guilty_access_first(Race race) {
  if (race.access.is_update && !race.theirs_wrote && block_of(race.mine) != block_of(race.theirs)) {
    std::swap(race.mine, race.theirs);
    race.access.is_write = race.access.is_update = race.access.is_volatile = false;
    race.theirs_wrote = true;
  }
  return race;
}

}  // namespace

void report_race(const Race& found) {
  const Race race = with_guilty_access_first(found);
  const bool is_shared = race.allocation->space == Space::shared;
  const Check check = is_shared ? Check::shared_race : Check::global_race;
  const Access& access = race.access;
  if (!is_first_occurrence(check, access.instruction)) return;

  const bool same_block = block_of(race.mine) == block_of(race.theirs);
  const std::string here = kernel_place(line_of(race.mine));
  const std::string there = kernel_place(line_of(race.theirs));
  std::string other = describe_thread(thread_of(race.theirs));
  if (!same_block) other += " of " + describe_block(block_of(race.theirs));
  report(check, here, is_shared ? "race in shared memory" : "race in global memory",
         fmt::format("{} of {} {} {}, which {} {}{}. {}", describe_thread(thread_of(race.mine)),
                     describe_block(block_of(race.mine)), verb(access.is_write, access.is_atomic),
                     describe_target(access.address, access.bytes, *race.allocation), other,
                     verb(race.theirs_wrote, is_atomic(race.theirs)), line_suffix(there),
                     advice_for(race, same_block, here == there)));
}

}  // namespace cpu_device::detail
