// Creating, recording, waiting for and timing events.
#include <fmt/core.h>

#include <utility>

#include "checks/early_timing.hpp"
#include "entry/serve.hpp"
#include "execute/capture.hpp"
#include "execute/host_functions.hpp"
#include "execute/submit.hpp"
#include "state/events.hpp"

using namespace cpu_device::detail;

namespace {

void create_event(cudaEvent_t* result, unsigned flags) {
  require_pointer(result, "the address to store the event at");
  require_valid(flags <= (cudaEventBlockingSync | cudaEventDisableTiming | cudaEventInterprocess) &&
                    (flags < cudaEventInterprocess || (flags & cudaEventDisableTiming) != 0),
                "the flags are wrong");
  *result = new_handle<cudaEvent_t>();
  all_events()[*result] = {flags, {current_call()}};
}

// One that was never recorded counts as over.
Moment moment_to_wait_for(cudaEvent_t handle) {
  const Event& event = uncaptured_event(handle);
  refuse_if_unsafe_in_capture();
  return event.moment.value_or(Moment{});
}

// Whether the flags ask for a node of its own in a graph that is being captured.
bool is_external(cudaStream_t stream, unsigned flags) {
  require_valid(flags <= cudaEventRecordExternal, "the flags are wrong");
  if (flags == 0 || is_capturing(stream)) return flags != 0;
  throw Refusal{cudaErrorIllegalState, "the flag is only for a stream that is being captured"};
}

void say_that_times_are_simulated() {
  static bool said = false;
  if (!current_call().stack.in_user_code() || std::exchange(said, true)) return;
  std::fflush(stdout);
  fmt::print(stderr, "note: the times between events are simulated, not measured on a GPU\n");
}

}  // namespace

cudaError_t cudaEventCreate(cudaEvent_t* event) {
  return serve(__func__, [&] { create_event(event, cudaEventDefault); });
}

cudaError_t cudaEventCreateWithFlags(cudaEvent_t* event, unsigned flags) {
  return serve(__func__, [&] { create_event(event, flags); });
}

cudaError_t cudaEventDestroy(cudaEvent_t event) {
  return serve(__func__, [&] {
    excuse_if_null(event);
    find_event(event);
    if (!is_held({})) return void(all_events().erase(event));
    issue(find_stream(cudaStreamLegacy), [event](Stream&) { all_events().erase(event); });
  });
}

cudaError_t cudaEventRecord(cudaEvent_t event, cudaStream_t stream) {
  return serve(__func__, [&] { record_in(stream, event); });
}

cudaError_t cudaEventRecordWithFlags(cudaEvent_t event, cudaStream_t stream, unsigned flags) {
  return serve(__func__, [&] {
    if (!is_external(stream, flags)) return record_in(stream, event);
    enqueue(stream, event_node(cudaGraphNodeTypeEventRecord, event));
  });
}

cudaError_t cudaStreamWaitEvent(cudaStream_t stream, cudaEvent_t event, unsigned flags) {
  return serve(__func__, [&] {
    if (!is_external(stream, flags)) return wait_in(stream, event);
    enqueue(stream, event_node(cudaGraphNodeTypeWaitEvent, event));
  });
}

cudaError_t cudaEventSynchronize(cudaEvent_t event) {
  return serve(__func__, [&] {
    wait_while_held(Moment{});  // its record may be among the work that is held up
    wait_for(moment_to_wait_for(event));
  });
}

cudaError_t cudaEventQuery(cudaEvent_t event) {
  return serve(__func__,
               [&] { require_over(moment_to_wait_for(event), find_event(event).last_queried); });
}

cudaError_t cudaEventElapsedTime(float* ms, cudaEvent_t start, cudaEvent_t end) {
  return serve(__func__, [&] {
    require_pointer(ms, "the address to store the time at");
    if (is_held({})) throw Refusal{cudaErrorNotReady, ""};
    for (cudaEvent_t event : {start, end}) {
      if (is_captured(find_event(event)))
        throw Refusal{cudaErrorCapturedEvent, "an event was recorded in a capture"};
      if (!find_event(event).moment || (find_event(event).flags & cudaEventDisableTiming) != 0) {
        throw Refusal{cudaErrorInvalidResourceHandle,
                      "an event was never recorded, or was made with cudaEventDisableTiming"};
      }
    }
    if (is_timed_too_early(find_event(start), find_event(end)))
      throw Refusal{cudaErrorNotReady, ""};
    const Moment& first = *find_event(start).moment;
    const Moment& last = *find_event(end).moment;
    for (Moment moment : {first, last}) require_over(moment, moment);  // it has been asked before
    *ms = static_cast<float>((last.shown_seconds - first.shown_seconds) * 1e3);
    note_time_delivered(find_event(end));
    say_that_times_are_simulated();
  });
}
