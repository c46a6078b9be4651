#include "checks/early_timing.hpp"

#include <fmt/core.h>

#include <utility>

#include "core/findings.hpp"
#include "state/arena.hpp"

namespace cpu_device::detail {
namespace {

struct EarlyTiming {
  sys::Stack asked_at;
  sys::Stack recorded_at;
};

// By the serial of the later event's record.
auto& early_timings = *new std::map<std::uint64_t, EarlyTiming>;

bool has_pending_work_before(const Moment& moment) {
  for (const auto& [handle, stream] : all_streams()) {
    for (const Work& work : stream.pending) {
      if (!moment.follows(stream.number, work.serial)) break;
      if (!host_moment().follows(stream.number, work.serial)) return true;
    }
  }
  return false;
}

}  // namespace

bool is_timed_too_early(const Event& start, const Event& end) {
  if (is_allowed(Check::early_timing)) return false;
  const bool is_end_over = has_host_passed(end.stream, end.serial);
  if (is_end_over && !has_pending_work_before(start.moment.value_or(Moment{}))) return false;
  const EarlyTiming timing{current_call().stack, (is_end_over ? start : end).recorded_at};
  return early_timings.emplace(end.serial, timing).second;
}

void note_time_delivered(const Event& end) { early_timings.erase(end.serial); }

void report_early_timings() {
  for (const auto& [serial, timing] : std::exchange(early_timings, {})) {
    report(
        Check::early_timing, timing.asked_at, "time of an event read before waiting for it",
        fmt::format("cudaEventRecord{} only queues the event, and nothing has waited for it "
                    "since. cudaEventElapsedTime does not wait either: it returns "
                    "cudaErrorNotReady and no time. Call cudaEventSynchronize on the event first",
                    line_suffix(timing.recorded_at)));
  }
}

void forget_early_timings() { early_timings.clear(); }

}  // namespace cpu_device::detail
