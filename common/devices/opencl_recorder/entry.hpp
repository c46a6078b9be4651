// What every exported function does around its own work: lock, record, inject, explain.
#pragma once

#include "driver.hpp"

#include <mutex>
#include <ocl_recorder/recorder.hpp>
#include <string>
#include <sys/stack.hpp>
#include <type_traits>

namespace ocl_recorder {

// Thrown inside an exported function, to make it return `code`.
struct Refusal {
  cl_int code;
  std::string cause;  // empty: the code's usual meaning
  std::string build_log{};
};

inline void require_success(cl_int driver_status) {
  if (driver_status != CL_SUCCESS) throw Refusal{driver_status, ""};
}

// The call in progress.
struct Entry : Call {
  sys::Stack stack;
};

// Guards all of the recorder's state.
std::recursive_mutex& state_mutex();

// Lets go of the lock while the driver blocks: the thread or callback that will unblock it may
// need to make OpenCL calls first.
class Unlocked {
 public:
  Unlocked() { state_mutex().unlock(); }
  ~Unlocked() { state_mutex().lock(); }
  Unlocked(const Unlocked&) = delete;
  Unlocked& operator=(const Unlocked&) = delete;
};

cl_int run_entry(const char* name, void (*run)(void* body, Entry&), void* body);

// For functions that return a status.
template <class Body>
cl_int enter(const char* name, Body body) {
  return run_entry(
      name, [](void* erased, Entry& call) { (*static_cast<Body*>(erased))(call); }, &body);
}

// For functions that return a handle or a pointer, and their status through `status_out`.
template <class Body>
auto enter(const char* name, cl_int* status_out, Body body) {
  std::invoke_result_t<Body, Entry&> result = nullptr;
  const cl_int status = enter(name, [&](Entry& call) { result = body(call); });
  if (status_out) *status_out = status;
  return result;
}

// Calls one of the driver's functions that end in `cl_int* errcode_ret`.
template <class Function, class... Args>
auto make(Function function, Args... args) {
  cl_int status = CL_SUCCESS;
  const auto result = function(args..., &status);
  require_success(status);
  return result;
}

}  // namespace ocl_recorder
