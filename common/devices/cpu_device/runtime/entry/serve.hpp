// What every entry point of the runtime does around its own work: locking, counting, errors.
#pragma once

#include "core/call.hpp"

namespace cpu_device::detail {

// A kernel's fault is a sticky error, after which only calls that need no context still work.
enum class Needs { nothing, context };

cudaError_t serve(const Call& call, Needs needs, Action work);
inline cudaError_t serve(const char* function, Needs needs, Action work) {
  return serve({function, sys::Stack::here()}, needs, work);
}
inline cudaError_t serve(const char* function, Action work) {
  return serve(function, Needs::context, work);
}

// Makes stream 0 the thread's own default stream, for this thread's next call.
void use_per_thread_stream();

// For a call that destroys `handle`. Destructors pass a null one, and its refusal harms nothing.
template <typename Handle>
void excuse_if_null(Handle handle) {
  if (handle == Handle{}) current_call().needs_no_check = true;
}

// Some mistakes are certain only at the end, such as a status that is never read.
void report_open_mistakes();

// Forgets those, and the last error.
void clear_errors();

}  // namespace cpu_device::detail
