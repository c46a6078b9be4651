// What the runtime tells a profile or a trace. cpu_device/recording.hpp says how one is asked for.
#pragma once

#include <cpu_device/recording.hpp>

#include "execute/launch.hpp"

namespace cpu_device::detail {

struct Copy;

class Recorder {
 public:
  virtual ~Recorder() = default;

  virtual void on_trial() = 0;
  virtual void on_launch_start(const KernelLaunch& launch) = 0;
  // After the checks have had their say.
  virtual void on_launch_end(cudaError_t fault) = 0;

  // Times are those of the simulated clock, in seconds.
  virtual void on_work(const Stream& /*stream*/, const Work& /*work*/, double /*start*/,
                       double /*end*/) {}
  virtual void on_host_wait(double /*start*/, double /*end*/) {}

  // After the bytes have moved.
  virtual void on_copy(const Copy& /*copy*/) {}
  virtual void on_wrong_sample(const WrongSample& /*sample*/) {}
};

// Null unless the run is recorded.
extern Recorder* const recorder;

Recorder* new_profiler();
Recorder* new_tracer();

}  // namespace cpu_device::detail
