#include "api.hpp"

#include <fmt/core.h>

#include <optional>
#include <utility>

#include "checks/findings.hpp"
#include "streams/timeline.hpp"

namespace cpu_device::detail {
namespace {

constexpr std::size_t most_refusals_kept = 8;

Call call_in_progress;
cudaError_t pending_fault = cudaSuccess;
cudaError_t sticky_error = cudaSuccess;
thread_local cudaError_t last_error = cudaSuccess;

auto& uncollected_launch = *new std::optional<Trial::RefusedCall>;

void throw_if_sticky_error() {
  if (sticky_error == cudaSuccess) return;
  throw Refusal{sticky_error, "an earlier kernel failed, and every call after that fails with it"};
}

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

// State lives on the heap for good: the user's static destructors may still call the runtime.
Trial& trial() {
  static auto* state = new Trial;
  return *state;
}

std::recursive_mutex& runtime_mutex() {
  static auto* mutex = new std::recursive_mutex;
  return *mutex;
}

const Call& current_call() { return call_in_progress; }

Counts& counts_of_caller() {
  static auto* ignored = new Counts;
  return call_in_progress.stack.in_user_code() ? trial().counts : (*ignored = {});
}

cudaError_t serve(const Call& call, Needs needs, const std::function<void()>& work) {
  const char* const function = call.function;
  refuse_in_kernel(function);
  const std::lock_guard lock(runtime_mutex());
  call_in_progress = call;
  spend_host_time(call_seconds);
  const bool by_user = call_in_progress.stack.in_user_code();
  try {
    if (by_user) {
      ++trial().calls[function];
      throw_if_injected(function);
    }
    if (needs == Needs::context) throw_if_sticky_error();
    work();
    return cudaSuccess;
  } catch (const Refusal& refusal) {
    if (refusal.error == cudaErrorNotReady) return refusal.error;  // an answer, not a failure
    const Trial::RefusedCall refused{call_in_progress, refusal};
    if (by_user && trial().refusals.size() < most_refusals_kept) {
      trial().refusals.push_back(refused);
    }
    if (function == std::string_view(launch_function) && sticky_error == cudaSuccess) {
      uncollected_launch = refused;
    }
    return is_fft_function(function) ? refusal.error : last_error = refusal.error;
  }
}

void raise_fault(cudaError_t error) {
  if (pending_fault == cudaSuccess) pending_fault = error;
}

void deliver_pending_fault() {
  sticky_error = pending_fault;
  throw_if_sticky_error();
}

bool has_faulted() { return pending_fault != cudaSuccess; }

void clear_faults() {
  pending_fault = sticky_error = last_error = cudaSuccess;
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
