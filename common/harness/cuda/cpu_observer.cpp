// CUDA answers on the CPU device, which sees everything.
#include <cpu_device/inspect.hpp>
#include <cpu_device/recording.hpp>
#include <harness/inputs.hpp>
#include <harness/observer.hpp>
#include <harness/wrong_sample.hpp>

#include "touch_picture.hpp"

namespace harness::detail {
namespace {

static_assert(cpu_device::poison_byte == poison_byte);

class CpuDeviceObserver : public Observer {
 public:
  void begin_trial() override { cpu_device::begin_trial(); }

  std::vector<Finding> findings(bool ran_to_end) override {
    if (ran_to_end) cpu_device::check_end_of_program();
    return cpu_device::findings();
  }

  std::vector<Finding> refusals() override { return cpu_device::refusals(); }

  std::vector<std::pair<std::string, img::Image8>> pictures() override {
    std::vector<std::pair<std::string, img::Image8>> drawn;
    int counts[2] = {};
    for (const cpu_device::TouchMap& map : cpu_device::touch_maps()) {
      const int number = ++counts[static_cast<int>(map.written)];
      drawn.emplace_back((map.written ? "bytes-written-" : "bytes-read-") + std::to_string(number),
                         draw_touches(map));
    }
    return drawn;
  }

  void record_trial(const std::string& title) override { cpu_device::record_trial(title); }

  void record_wrong_sample(const WrongSample& sample) override {
    const auto& [samples, sample_bytes, width, height, channels, index] = sample;
    cpu_device::record_wrong_sample({samples, sample_bytes, width, height, channels, index});
  }

  std::optional<int> calls(const std::string& function) override {
    return cpu_device::calls(function);
  }

  bool mute_kernels(bool muted) override {
    cpu_device::mute_kernels(muted);
    return true;
  }
};

}  // namespace

bool observe_cuda() {
  static CpuDeviceObserver observer;
  observe_with(observer);
  return true;
}

}  // namespace harness::detail
