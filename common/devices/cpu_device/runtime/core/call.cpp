#include "core/call.hpp"

#include <cpu_device/detail/fft_codes.hpp>

namespace cpu_device::detail {

namespace {

Call call_in_progress;
cudaError_t pending_fault = cudaSuccess;
cudaError_t sticky_error = cudaSuccess;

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

Call& current_call() { return call_in_progress; }

Counts& counts_of_caller() {
  static auto* ignored = new Counts;
  return call_in_progress.stack.in_user_code() ? trial().counts : (*ignored = {});
}

const char* error_name(std::string_view function, cudaError_t error) {
  if (!is_fft_function(function)) return cudaGetErrorName(error);
#define FFT_NAME_IF(name, code) \
  if (error == (code)) return #name;
  CPU_DEVICE_FFT_CODES(FFT_NAME_IF)
  return "an unknown cufftResult";
}

void throw_if_sticky_error() {
  if (sticky_error == cudaSuccess) return;
  throw Refusal{sticky_error, "an earlier kernel failed, and every call after that fails with it"};
}

bool has_sticky_error() { return sticky_error != cudaSuccess; }

void raise_fault(cudaError_t error) {
  if (pending_fault == cudaSuccess) pending_fault = error;
}

void deliver_pending_fault() {
  sticky_error = pending_fault;
  throw_if_sticky_error();
}

bool has_faulted() { return pending_fault != cudaSuccess; }

void clear_faults() { pending_fault = sticky_error = cudaSuccess; }

}  // namespace cpu_device::detail
