// Events: moments of a stream that have been given a name.
#pragma once

#include "state/timeline.hpp"

namespace cpu_device::detail {

struct Event {
  unsigned flags = 0;
  Origin origin;
  std::optional<Moment> moment{};  // none until it is recorded
  Moment overwritten{};            // the records since the last wait that a later one replaced
  bool was_waited_for = false;
  // Its last record, which has a place in its stream as work has.
  int stream = 0;
  std::uint64_t serial = 0;
  sys::Stack recorded_at{};
  Moment last_queried{};
  // If its last record was captured: which capture that was, and the nodes that it follows.
  unsigned long long capture = 0;
  std::vector<cudaGraphNode_t> nodes{};
};

std::map<cudaEvent_t, Event>& all_events();

// Refuses a handle that is not a live event's.
Event& find_event(cudaEvent_t handle);

void record_event(Event& event, Stream& stream);
void wait_for_event(Stream& stream, Event& event);

}  // namespace cpu_device::detail
