// Launches, however they are written.
#include <fmt/core.h>

#include <optional>
#include <utility>

#include "core/findings.hpp"
#include "entry/serve.hpp"
#include "execute/capture.hpp"
#include "execute/kernel_task.hpp"

using namespace cpu_device::detail;

namespace {

// `k<<<g, b>>>(p)` is compiled into three calls. The first pushes this. Then a stub that bears the
// kernel's name pops it, and calls cudaLaunchKernel.
struct Configuration {
  dim3 grid;
  dim3 block;
  std::size_t shared_bytes;
  cudaStream_t stream;
  std::optional<sys::Stack> written_at;  // none if the stub was called like a function
};

// A stack, because evaluating a launch's arguments may launch something else.
thread_local std::vector<Configuration> pushed_configurations;
thread_local std::optional<Configuration> popped_configuration;

}  // namespace

unsigned __cudaPushCallConfiguration(dim3 gridDim, dim3 blockDim, size_t sharedMem,
                                     cudaStream_t stream) {
  pushed_configurations.push_back({gridDim, blockDim, sharedMem, stream, sys::Stack::here()});
  return 0;
}

cudaError_t __cudaPopCallConfiguration(dim3* gridDim, dim3* blockDim, size_t* sharedMem,
                                       void* stream) {
  Configuration& popped = popped_configuration.emplace();
  if (!pushed_configurations.empty()) {
    popped = pushed_configurations.back();
    pushed_configurations.pop_back();
  }
  *gridDim = popped.grid;
  *blockDim = popped.block;
  *sharedMem = popped.shared_bytes;
  *static_cast<cudaStream_t*>(stream) = popped.stream;
  return cudaSuccess;
}

cudaError_t cudaLaunchKernel(const void* func, dim3 gridDim, dim3 blockDim, void** args,
                             size_t sharedMem, cudaStream_t stream) {
  const auto popped = std::exchange(popped_configuration, std::nullopt);
  const bool has_brackets = popped && popped->written_at;
  const Call call = has_brackets ? Call{launch_function, *popped->written_at}
                                 : Call{__func__, sys::Stack::here()};
  return serve(call, Needs::context, [&] {
    if (popped && !has_brackets) {
      refuse_program(fmt::format("{0} is a kernel, and must be launched: {0}<<<grid, block>>>(...)",
                                 kernel_at(func).name));
    }
    enqueue(stream, kernel_node(func, gridDim, blockDim, args, sharedMem));
  });
}

cudaError_t cudaLaunchCooperativeKernel(const void* func, dim3 gridDim, dim3 blockDim, void** args,
                                        size_t sharedMem, cudaStream_t stream) {
  return serve(__func__, [&] {
    enqueue(stream, kernel_node(func, gridDim, blockDim, args, sharedMem, true));
  });
}

cudaError_t cudaLaunchKernelExC(const cudaLaunchConfig_t* config, const void* func, void** args) {
  return serve(__func__, [&] {
    require_pointer(config, "the configuration");
    bool is_cooperative = false;
    for (unsigned i = 0; i < config->numAttrs; ++i) {
      require_pointer(config->attrs, "attrs");
      const auto& [id, value] = config->attrs[i];
      if (id == cudaLaunchAttributeCooperative) is_cooperative = value.cooperative != 0;
    }
    enqueue(config->stream, kernel_node(func, config->gridDim, config->blockDim, args,
                                        config->dynamicSmemBytes, is_cooperative));
  });
}
