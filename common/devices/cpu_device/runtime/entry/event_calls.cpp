#include "execute/submit.hpp"
#include "entry/serve.hpp"
#include "state/events.hpp"

#include <fmt/core.h>

#include <utility>

#include "core/findings.hpp"

using namespace cpu_device::detail;

namespace {

void create_event(cudaEvent_t* result, unsigned flags) {
  require_pointer(result, "the address to store the event at");
  require_valid(flags <= (cudaEventBlockingSync | cudaEventDisableTiming), "the flags are wrong");
  *result = new_handle<cudaEvent_t>();
  all_events()[*result] = {flags, {current_call()}, std::nullopt};
}

Event& find_event(cudaEvent_t handle) {
  if (handle == nullptr) throw Refusal{cudaErrorInvalidResourceHandle, "the event is null"};
  if (all_events().count(handle) == 0) refuse_dead_handle("event");
  return all_events()[handle];
}

// One that was never recorded counts as over.
Moment moment_of(cudaEvent_t event) { return find_event(event).moment.value_or(Moment{}); }

void require_over(const Moment& moment) {
  if (moment.seconds > host_moment().seconds) {
    throw Refusal{cudaErrorNotReady, "the event has not happened yet; wait for it first"};
  }
  wait_for(moment);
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
    find_event(event);
    all_events().erase(event);
  });
}

cudaError_t cudaEventRecord(cudaEvent_t event, cudaStream_t stream) {
  return serve(__func__, [&] { find_event(event).moment = next_moment(find_stream(stream)); });
}

cudaError_t cudaStreamWaitEvent(cudaStream_t stream, cudaEvent_t event, unsigned /*flags*/) {
  return serve(__func__, [&] { next_moment(find_stream(stream)).advance_to(moment_of(event)); });
}

cudaError_t cudaEventSynchronize(cudaEvent_t event) {
  return serve(__func__, [&] { wait_for(moment_of(event)); });
}

cudaError_t cudaEventQuery(cudaEvent_t event) {
  return serve(__func__, [&] { require_over(moment_of(event)); });
}

cudaError_t cudaEventElapsedTime(float* ms, cudaEvent_t start, cudaEvent_t end) {
  return serve(__func__, [&] {
    require_pointer(ms, "the address to store the time at");
    for (cudaEvent_t event : {start, end}) {
      if (!find_event(event).moment || (find_event(event).flags & cudaEventDisableTiming) != 0) {
        throw Refusal{cudaErrorInvalidResourceHandle,
                      "an event was never recorded, or was made with cudaEventDisableTiming"};
      }
    }
    require_over(moment_of(start));
    require_over(moment_of(end));
    *ms = static_cast<float>((moment_of(end).seconds - moment_of(start).seconds) * 1e3);
    say_that_times_are_simulated();
  });
}
