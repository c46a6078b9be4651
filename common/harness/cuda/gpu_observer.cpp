// CUDA answers on a GPU, which only says whether a kernel has faulted.
#include <cuda_runtime.h>

#include <harness/observer.hpp>

namespace harness::detail {
namespace {

class GpuObserver : public Observer {
 public:
  void begin_trial() override {
    cudaDeviceSynchronize();  // creates the context before the trial's time limit starts
    cudaGetLastError();
  }

  std::vector<Finding> findings(bool /*ran_to_end*/) override {
    const cudaError_t error = cudaDeviceSynchronize();
    if (error == cudaSuccess) return {};
    return {
        {"", std::string("the GPU reports ") + cudaGetErrorName(error), cudaGetErrorString(error)}};
  }

  std::vector<Finding> refusals() override { return {}; }
  std::optional<int> calls(const std::string& /*function*/) override { return std::nullopt; }
  bool mute_kernels(bool /*muted*/) override { return false; }
};

}  // namespace

bool observe_cuda() {
  static GpuObserver observer;
  observe_with(observer);
  return true;
}

}  // namespace harness::detail
