// The call that is being served, how it fails, and what a trial records of it.
#pragma once

#include <cuda_runtime_api.h>

#include <cpu_device/inspect.hpp>
#include <functional>
#include <map>
#include <mutex>
#include <string>
#include <sys/stack.hpp>

namespace cpu_device::detail {

// Thrown inside an entry point to make it return `error`.
struct Refusal {
  cudaError_t error;
  std::string reason;
};

inline void require_valid(bool condition, const std::string& reason) {
  if (!condition) throw Refusal{cudaErrorInvalidValue, reason};
}

inline void require_pointer(const void* pointer, const char* name) {
  if (pointer == nullptr) throw Refusal{cudaErrorInvalidValue, std::string(name) + " is null"};
}

// For the pointer through which a call gives its answer.
template <typename T>
T& result_at(T* pointer) {
  require_pointer(pointer, "the address to store the answer at");
  return *pointer;
}

// Refers to a lambda that outlives it. Hundreds of std::function would be slow to compile.
class Action {
 public:
  template <typename Lambda>
  Action(const Lambda& lambda)
      : lambda_(&lambda), call_([](const void* it) { (*static_cast<const Lambda*>(it))(); }) {}

  void operator()() const { call_(lambda_); }

 private:
  const void* lambda_;
  void (*call_)(const void*);
};

// The entry point being served, or the one that made the graph's node that is running.
struct Call {
  const char* function = "";
  sys::Stack stack;
  bool is_per_thread = false;      // stream 0 is the calling thread's default stream
  std::uint64_t graph_launch = 0;  // the same for all nodes of one launch of a graph
  bool needs_no_check = false;     // its refusal is harmless, or has a finding of its own
};
Call& current_call();

// Where an allocation, stream, event or texture came from.
struct Origin {
  Call call;
  bool predates_trial = false;
};

// A handle is a number that is never used again, so a stale one is recognised.
template <typename Handle>
Handle new_handle() {
  static std::uintptr_t last = 0x1000;
  return (Handle)(last += 16);  // NOLINT(performance-no-int-to-ptr)
}

constexpr const char* launch_function = "<<<>>>";

// cuFFT has error codes of its own, which travel in a Refusal, and leaves the last error alone.
inline bool is_fft_function(std::string_view function) { return function.rfind("cufft", 0) == 0; }

// "cudaErrorInvalidValue", or "CUFFT_INVALID_SIZE".
const char* error_name(std::string_view function, cudaError_t error);

// A kernel's fault stays hidden until the host next waits for the device.
void raise_fault(cudaError_t error);
void deliver_pending_fault();
void clear_faults();
bool has_faulted();

// Refuses the call if a fault has been delivered.
void throw_if_sticky_error();
bool has_sticky_error();

// Everything that begin_trial() starts afresh.
struct Trial {
  struct Injection {
    int calls_left;
    cudaError_t error;
  };
  struct RefusedCall {
    Call call;
    Refusal refusal;
  };

  Counts counts;
  std::map<std::string, int> calls;
  std::map<std::string, Injection> injections;
  std::vector<RefusedCall> refusals;
  bool kernels_muted = false;
  bool has_injected_failure = false;
};
Trial& trial();

// The trial's counts if the user's code made the current call, else a copy that nobody reads.
Counts& counts_of_caller();

std::recursive_mutex& runtime_mutex();

}  // namespace cpu_device::detail
