// Events: moments of a stream that have been given a name.
#pragma once

#include "state/timeline.hpp"

namespace cpu_device::detail {

struct Event {
  unsigned flags = 0;
  Origin origin;
  std::optional<Moment> moment;  // none until it is recorded
};

std::map<cudaEvent_t, Event>& all_events();

}  // namespace cpu_device::detail
