// OpenCL answers, on any device, through the recorder.
#include <harness/inputs.hpp>
#include <harness/observer.hpp>
#include <harness/trial.hpp>
#include <ocl_recorder/recorder.hpp>

#include "../image/diagnose.hpp"

namespace harness::detail {
namespace {

static_assert(ocl_recorder::poison == poison_byte);

class RecorderObserver : public Observer {
 public:
  void begin_trial() override { ocl_recorder::begin_trial(); }

  std::vector<Finding> findings(bool ran_to_end) override {
    for (const std::string& sentence : ocl_recorder::unchecked_kernels()) {
      if (noted_.insert(sentence).second) note(sentence);
    }
    return ocl_recorder::findings(ran_to_end);
  }

  // Like a refusal, a compiler's warning fails nothing and may explain a failure.
  std::vector<Finding> refusals() override {
    std::vector<Finding> found = ocl_recorder::refusals();
    for (const auto& warning : ocl_recorder::build_warnings()) found.push_back(warning);
    return found;
  }

  std::optional<int> calls(const std::string& function) override {
    return ocl_recorder::count(function);
  }

  bool mute_kernels(bool muted) override {
    ocl_recorder::mute_kernels(muted);
    return true;
  }

 private:
  std::set<std::string> noted_;
};

}  // namespace

bool observe_opencl() {
  static RecorderObserver observer;
  observe_with(observer);
  launch_terms = opencl_terms;
  return true;
}

}  // namespace harness::detail
