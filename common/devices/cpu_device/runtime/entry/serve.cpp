#include "entry/serve.hpp"

#include <fmt/core.h>

#include <optional>
#include <utility>

#include "checks/host_signals.hpp"
#include "checks/stream_races.hpp"
#include "core/findings.hpp"
#include "state/host_time.hpp"
#include "state/timeline.hpp"

namespace cpu_device::detail {
namespace {

constexpr std::size_t most_refusals_kept = 8;

thread_local cudaError_t last_error = cudaSuccess;
thread_local bool next_call_is_per_thread = false;

auto& uncollected_launch = *new std::optional<Trial::RefusedCall>;

void throw_if_injected(const char* function) {
  const auto found = trial().injections.find(function);
  if (found != trial().injections.end() && --found->second.calls_left == 0) {
    throw Refusal{found->second.error, "the test made this call fail, to see what you do about it"};
  }
}

cudaError_t collect_last_error(const char* function) {
  serve(function, Needs::nothing, [] { uncollected_launch.reset(); });
  return last_error;
}

}  // namespace

cudaError_t serve(const Call& call, Needs needs, Action work) {
  const char* const function = call.function;
  const std::lock_guard lock(runtime_mutex());
  current_call() = call;
  current_call().is_per_thread = std::exchange(next_call_is_per_thread, false);
  HostPause pause;
  hear_other_threads();
  spend_host_time(call_seconds);
  const bool by_user = current_call().stack.in_user_code();
  try {
    if (by_user) {
      ++trial().calls[function];
      throw_if_injected(function);
    }
    if (needs == Needs::context) {
      throw_if_sticky_error();
      if (is_in_host_function()) {
        throw Refusal{cudaErrorNotPermitted, "a function that a stream runs must not call CUDA"};
      }
    }
    work();
    return cudaSuccess;
  } catch (const Refusal& refusal) {
    pause.was_too_early = refusal.error == cudaErrorNotReady;
    if (pause.was_too_early) return refusal.error;  // an answer, not a failure
    const Trial::RefusedCall refused{current_call(), refusal};
    if (by_user && trial().refusals.size() < most_refusals_kept) {
      trial().refusals.push_back(refused);
    }
    if (function == std::string_view(launch_function) && !has_sticky_error()) {
      uncollected_launch = refused;
    }
    return is_fft_function(function) ? refusal.error : last_error = refusal.error;
  }
}

void use_per_thread_stream() { next_call_is_per_thread = true; }

void clear_errors() {
  clear_faults();
  last_error = cudaSuccess;
  uncollected_launch.reset();
}

void report_uncollected_launch_error() {
  const auto launch = std::exchange(uncollected_launch, std::nullopt);
  if (!launch) return;
  report(Check::unchecked_launch, launch->call.stack, "launch refused, and nobody asked why",
         fmt::format("{}. Only cudaGetLastError() after the launch would have told you",
                     launch->refusal.reason));
}

}  // namespace cpu_device::detail

using namespace cpu_device::detail;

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
