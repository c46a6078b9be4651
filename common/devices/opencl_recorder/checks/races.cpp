// Commands that share memory while nothing says which goes first.
#include "checks.hpp"

#include <fmt/core.h>

#include "trial.hpp"

namespace ocl_recorder {
namespace {

// Which bytes a kernel uses is not known. Between two queues that does not matter, since OpenCL
// leaves it undefined to change an object while another queue uses it. One out-of-order queue may
// work on separate parts at once, so there only a hand-over of the whole object counts.
bool conflicts(const Command& first, const Access& a, const Command& second, const Access& b) {
  if (a.allocation != b.allocation || !(a.writes || b.writes)) return false;
  if (first.queue_serial == second.queue_serial && (first.is_kernel || second.is_kernel)) {
    const bool both_fill_parts = first.is_kernel && second.is_kernel && a.writes && b.writes;
    if (both_fill_parts || a.region.bytes() != b.region.bytes()) return false;
  }
  return overlap(a.region, b.region);
}

void report_race(const Command& first, const Access& a, const Command& second, const Access& b) {
  const bool one_queue = first.queue_serial == second.queue_serial;
  report(second.stack,
         one_queue ? "unordered commands in an out-of-order queue"
                   : "unordered commands in two queues",
         fmt::format("{} {} the {} that {}{} {}, and either may run first; put the earlier "
                     "command's event in this one's wait list",
                     second.name, b.writes ? "writes" : "reads", b.noun, first.name,
                     at(first.stack), a.writes ? "writes" : "reads"));
}

}  // namespace

void report_races(const Command& command) {
  if (command.accesses.empty()) return;
  const std::set<CommandId> earlier = with_predecessors(command.after);
  for (const auto& [id, other] : pending_commands()) {
    if (earlier.count(id) > 0) continue;
    for (const Access& theirs : other.accesses) {
      for (const Access& ours : command.accesses) {
        if (conflicts(other, theirs, command, ours))
          return report_race(other, theirs, command, ours);
      }
    }
  }
}

}  // namespace ocl_recorder
