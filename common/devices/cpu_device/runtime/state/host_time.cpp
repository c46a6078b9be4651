#include "state/host_time.hpp"

#include <pthread.h>
#include <sys/resource.h>

#include <ctime>

#include "core/findings.hpp"
#include "state/events.hpp"

namespace cpu_device::detail {
namespace {

// Shorter gaps are the noise of calling, which would make every run's times differ.
constexpr double least_gap_seconds = 2e-4;
// After so many answers of "not ready" in a row, the host is polling, perhaps with sleeps.
constexpr int polls_before_waiting = 8;

struct Usage {
  pthread_t thread;
  double wall_seconds;
  double processor_seconds;
  long sleeps;
  long preemptions;
};

std::optional<Usage> usage_after_call;
int polls_in_a_row = 0;

double seconds_by(clockid_t clock) {
  timespec now{};
  clock_gettime(clock, &now);
  return static_cast<double>(now.tv_sec) + static_cast<double>(now.tv_nsec) * 1e-9;
}

Usage usage_now() {
  rusage usage{};
  getrusage(RUSAGE_THREAD, &usage);
  return {pthread_self(), seconds_by(CLOCK_MONOTONIC), seconds_by(CLOCK_THREAD_CPUTIME_ID),
          usage.ru_nvcsw, usage.ru_nivcsw};
}

// The time that a busy machine gave to other programs is left out.
double seconds_since(const Usage& then) {
  const double wall = seconds_by(CLOCK_MONOTONIC) - then.wall_seconds;
  if (wall < least_gap_seconds) return 0;
  const Usage now = usage_now();
  const bool was_only_preempted = pthread_equal(now.thread, then.thread) != 0 &&
                                  now.sleeps == then.sleeps && now.preemptions != then.preemptions;
  const double gap = was_only_preempted ? now.processor_seconds - then.processor_seconds : wall;
  return gap < least_gap_seconds ? 0 : gap;
}

}  // namespace

HostPause::HostPause() {
  if (!usage_after_call || !findings_are_printed()) return;
  const double gap = seconds_since(*usage_after_call);
  timeline.host.shown_seconds += gap;
  if (polls_in_a_row >= polls_before_waiting) timeline.host.seconds += gap;
}

HostPause::~HostPause() {
  polls_in_a_row = was_too_early ? std::min(polls_in_a_row + 1, polls_before_waiting) : 0;
  usage_after_call.reset();
  if (findings_are_printed() && (was_too_early || !all_events().empty()))
    usage_after_call = usage_now();
}

}  // namespace cpu_device::detail
