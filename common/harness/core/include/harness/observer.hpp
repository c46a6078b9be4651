// What watches an answer while it runs: the CPU device for CUDA, the recorder for OpenCL.
#pragma once

#include <img/image.hpp>
#include <optional>
#include <string>
#include <sys/finding.hpp>
#include <vector>

namespace harness {

using sys::Finding;

struct WrongSample;

class Observer {
 public:
  virtual ~Observer() = default;

  // Forgets counts, findings and injected faults. What is alive now is not this trial's leak.
  virtual void begin_trial() = 0;

  // Mistakes seen since begin_trial(); any one fails the trial. Leaks count only when the trial
  // `ran_to_end`, because an exception skips clean-up that is otherwise right.
  virtual std::vector<Finding> findings(bool ran_to_end) = 0;

  // Calls that returned an error. They fail nothing, and are shown when something else does.
  virtual std::vector<Finding> refusals() = 0;

  // Named pictures of what the answer did, for the page of a failure.
  virtual std::vector<std::pair<std::string, img::Image8>> pictures() { return {}; }

  // For `./workbook profile` and `./workbook trace`.
  virtual void record_trial(const std::string& /*title*/) {}
  virtual void record_wrong_sample(const WrongSample& /*sample*/) {}

  // How often the answer has called `function`, where that can be seen.
  virtual std::optional<int> calls(const std::string& function) = 0;

  // While muted, launches succeed and run nothing. Returns false where that cannot be arranged.
  virtual bool mute_kernels(bool muted) = 0;
};

// `observer` must outlive the tests.
void observe_with(Observer& observer);

}  // namespace harness
