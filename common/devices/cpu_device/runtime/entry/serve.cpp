#include "entry/serve.hpp"

#include <cufft.h>
#include <fmt/core.h>

#include <utility>

#include "checks/early_timing.hpp"
#include "checks/host_signals.hpp"
#include "checks/recent_writes.hpp"
#include "checks/statuses.hpp"
#include "checks/stream_races.hpp"
#include "core/findings.hpp"
#include "state/host_time.hpp"
#include "state/timeline.hpp"

namespace cpu_device::detail {
namespace {

constexpr std::size_t most_refusals_kept = 8;
constexpr auto fft_exec_failed = static_cast<cudaError_t>(CUFFT_EXEC_FAILED);

thread_local cudaError_t last_error = cudaSuccess;
thread_local bool next_call_is_per_thread = false;

void throw_if_injected(const char* function) {
  const auto found = trial().injections.find(function);
  if (found != trial().injections.end() && --found->second.calls_left == 0) {
    trial().has_injected_failure = true;
    throw Refusal{found->second.error, "the test made this call fail, to see what you do about it"};
  }
}

// What this thread has been told also orders the work that it queues from now on.
void apply_host_signals() {
  const Moment heard = heard_by_this_thread();
  if (timeline.host.follows(heard)) return;
  timeline.host.advance_to(heard);
  forget_finished_functions();
  ++order_version;
}

void refuse_in_host_function(Needs needs) {
  const std::string_view function = current_call().function;
  report(Check::host_function, current_call().stack,
         function == launch_function ? "the launch is inside a host function"
                                     : fmt::format("{} is called inside a host function", function),
         fmt::format("a function that a stream runs{} must not call CUDA or cuFFT, which may "
                     "refuse the call or hang. Queue the call in the stream after the "
                     "function, or let the function wake another thread that makes it",
                     line_suffix(host_function->call.stack)));
  const char* const reason = "a function that a stream runs must not call CUDA";
  if (is_fft_function(function)) throw Refusal{fft_exec_failed, reason};
  if (needs == Needs::context || function == "cudaDeviceReset")
    throw Refusal{cudaErrorNotPermitted, reason};
}

cudaError_t collect_last_error(const char* function) {
  serve(function, Needs::nothing, [] { note_last_error_read(); });
  return last_error;
}

}  // namespace

cudaError_t serve(const Call& call, Needs needs, Action work) {
  const char* const function = call.function;
  const std::lock_guard lock(runtime_mutex());
  current_call() = call;
  current_call().is_per_thread = std::exchange(next_call_is_per_thread, false);
  HostPause pause;
  watch_this_stack();
  if (has_host_signals && host_function == nullptr) apply_host_signals();
  spend_host_time(call_seconds);
  const bool by_user = current_call().stack.in_user_code();
  try {
    if (by_user) {
      ++trial().calls[function];
      throw_if_injected(function);
    }
    if (host_function != nullptr) refuse_in_host_function(needs);
    if (needs == Needs::context) throw_if_sticky_error();
    work();
    return cudaSuccess;
  } catch (const Refusal& refusal) {
    pause.was_too_early = refusal.error == cudaErrorNotReady;
    if (pause.was_too_early) return refusal.error;  // an answer, not a failure
    const Trial::RefusedCall refused{current_call(), refusal};
    if (by_user && trial().refusals.size() < most_refusals_kept) {
      trial().refusals.push_back(refused);
    }
    note_refusal(refused);
    return is_fft_function(function) ? refusal.error : last_error = refusal.error;
  }
}

void use_per_thread_stream() { next_call_is_per_thread = true; }

void clear_errors() {
  clear_faults();
  last_error = cudaSuccess;
  forget_unread_statuses();
  forget_early_timings();
  forget_reads_beside_atomics();
}

void report_open_mistakes() {
  report_unread_statuses();
  report_early_timings();
  report_reads_beside_atomics();
}

}  // namespace cpu_device::detail

using namespace cpu_device::detail;

extern "C" void cpu_device_note_status(int status, cpu_device::StatusUse use) {
  if (status != cudaSuccess && status != cudaErrorNotReady) note_status_use(status, use);
}

cudaError_t cudaPeekAtLastError() { return collect_last_error(__func__); }

cudaError_t cudaGetLastError() {
  collect_last_error(__func__);
  return std::exchange(last_error, cudaSuccess);
}

const char* cudaGetErrorName(cudaError_t error) {
#define NAME_IF(name, code, text) \
  if (error == (name)) return #name;
  CPU_DEVICE_ERROR_CODES(NAME_IF)
  return "unrecognized error code";
}

const char* cudaGetErrorString(cudaError_t error) {
#define TEXT_IF(name, code, text) \
  if (error == (name)) return text;
  CPU_DEVICE_ERROR_CODES(TEXT_IF)
  return "unrecognized error code";
}
