#include "stream_races.hpp"

#include <fmt/core.h>

#include "checks/host_signals.hpp"
#include "core/findings.hpp"

namespace cpu_device::detail {
namespace {

struct Conflict {
  std::uintptr_t address;
  bool mine_writes;
  bool theirs_writes;
};

std::optional<Conflict> find_conflict(const Footprint& mine, const Footprint& theirs) {
  if (const auto at = mine.reads.overlap(theirs.writes)) return Conflict{*at, false, true};
  if (const auto at = mine.writes.overlap(theirs.writes)) return Conflict{*at, true, true};
  if (const auto at = mine.writes.overlap(theirs.reads)) return Conflict{*at, true, false};
  return std::nullopt;
}

std::string describe_work(const Work& work, const Stream& stream) {
  if (work.call.graph_launch != 0) return work.name + line_suffix(work.call.stack) + " in a graph";
  return fmt::format(
      "{}{} in {}", work.name, line_suffix(work.call.stack),
      stream.number == 0 ? "the default stream" : fmt::format("stream {}", stream.number));
}

std::string describe_byte(std::uintptr_t address) {
  const Allocation* allocation = owner_of(address);
  return allocation == nullptr ? "host memory" : describe_target(address, 1, *allocation);
}

// Pending work is, if a host function that came after it has signalled.
bool is_over(const Work& work, const Stream& stream) {
  return host_moment().follows(stream.number, work.serial);
}

// The pending work that `mine` clashes with, in words.
std::optional<std::string> describe_pending(const Footprint& mine) {
  for (const auto& [handle, stream] : all_streams()) {
    for (const Work& work : stream.pending) {
      const auto conflict = find_conflict(mine, work.footprint);
      if (!conflict || is_over(work, stream)) continue;
      return fmt::format("{}, which {} may still be {}", describe_byte(conflict->address),
                         describe_work(work, stream),
                         conflict->theirs_writes ? "writing" : "reading");
    }
  }
  return std::nullopt;
}

// All pending work's use of memory that the host can reach, gathered when the host next goes there.
std::atomic<bool> summary_is_stale{false};
std::atomic<bool> summary_is_empty{true};

const Footprint& pending_summary() {
  static auto* summary = new Footprint;
  if (!summary_is_stale) return *summary;
  *summary = {};
  for (const auto side : {&Footprint::reads, &Footprint::writes}) {
    for (const auto& [handle, stream] : all_streams()) {
      for (const Work& work : stream.pending) {
        if (is_over(work, stream)) continue;
        for (const auto range : (work.footprint.*side).list()) {
          const Allocation* owner = owner_of(range.begin);
          if (owner == nullptr || owner->is_on_device()) continue;
          (summary->*side).add(range.begin, range.end - range.begin);
        }
      }
    }
    (summary->*side).sort();
  }
  summary_is_empty = summary->reads.list().empty() && summary->writes.list().empty();
  summary_is_stale = false;
  return *summary;
}

void report_stream_race(const Stream& stream, const Work& work, const Stream& other,
                        const Work& earlier, const Conflict& conflict) {
  const std::string clash =
      fmt::format("{} {} {}, which {} {}", describe_work(work, stream),
                  conflict.mine_writes ? "writes" : "reads", describe_byte(conflict.address),
                  describe_work(earlier, other), conflict.theirs_writes ? "writes" : "reads");
  if (work.call.graph_launch != 0 && work.call.graph_launch == earlier.call.graph_launch) {
    report(Check::stream_race, work.call.stack, "race between the nodes of a graph",
           clash +
               ". No path of dependencies leads from one to the other: add an edge, or capture a "
               "wait for an event");
  } else if (work.call.graph_launch == 0 && stream.missed.follows(other.number, earlier.serial)) {
    report(
        Check::stream_race, stream.missed_at, "race between streams",
        clash +
            ". Nothing orders the two, because cudaStreamWaitEvent waits only for the last record "
            "of an event: wait after each record, or give each stream an event of its own");
  } else {
    report(Check::stream_race, work.call.stack, "race between streams",
           clash + ". Nothing orders the two: use one stream, or an event and cudaStreamWaitEvent");
  }
}

}  // namespace

__thread Footprint* host_function_footprint;

void check_stream_races(const Stream& stream, const Work& work) {
  for (const auto& [handle, other] : all_streams()) {
    for (auto earlier = other.pending.rbegin(); earlier != other.pending.rend(); ++earlier) {
      if (stream.tail.follows(other.number, earlier->serial)) break;
      const auto conflict = find_conflict(work.footprint, earlier->footprint);
      // Host functions may have locks of their own, and kernels atomics; footprints leave those
      // out.
      if (!conflict || (work.engine == Engine::host && earlier->engine == Engine::host)) continue;
      return report_stream_race(stream, work, other, *earlier, *conflict);
    }
  }
}

void pending_work_changed() {
  summary_is_stale = true;
  forget_heard_signals();
}

void check_host_race(const Access& access, const Allocation& allocation) {
  if (!summary_is_stale && summary_is_empty) return;
  const std::lock_guard lock(runtime_mutex());
  hear_other_threads();
  const Footprint& pending = pending_summary();
  const Ranges::Range range{access.address, access.address + access.bytes};
  if (!pending.writes.overlap(range) && !(access.is_write && pending.reads.overlap(range))) return;
  if (!is_first_occurrence(Check::host_race, access.instruction)) return;
  Footprint mine;
  (access.is_write ? mine.writes : mine.reads).add(access.address, access.bytes);
  report(Check::host_race, sys::Stack::here(),
         fmt::format("{} of memory that the device is still using",
                     access.is_write ? "write" : "read"),
         fmt::format("host code {} {}. Wait for the stream, or for an event in it, first",
                     access.is_write ? "wrote" : "read",
                     describe_pending(mine).value_or(describe(allocation))));
}

void check_staging(const Ranges& source) {
  const auto conflict = describe_pending({source, {}});
  if (!conflict) return;
  report(Check::host_race, current_call().stack, "copy from pageable memory that is not ready",
         fmt::format("it reads {}. Pageable memory is read during the call, not in the stream's "
                     "order; pin it",
                     *conflict));
}

bool is_in_host_function() { return host_function_footprint != nullptr; }

Footprint footprint_of(Action function) {
  const Call call = current_call();  // the function may try calls of its own
  Footprint footprint;
  host_function_footprint = &footprint;
  function();
  host_function_footprint = nullptr;
  current_call() = call;
  footprint.reads.sort();
  footprint.writes.sort();
  return footprint;
}

}  // namespace cpu_device::detail
