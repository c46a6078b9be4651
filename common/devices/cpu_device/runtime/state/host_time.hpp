// The real time that a program spends between its calls of the runtime, for events to show.
#pragma once

namespace cpu_device::detail {

// The host's clock stands still while this exists, that is, during a call. It does nothing in a
// test's trial.
class HostPause {
 public:
  HostPause();
  ~HostPause();
  HostPause(const HostPause&) = delete;
  HostPause& operator=(const HostPause&) = delete;

  bool was_too_early = false;  // the call answered cudaErrorNotReady
};

}  // namespace cpu_device::detail
