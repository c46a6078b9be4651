#include "execute/submit.hpp"
#include "entry/serve.hpp"
#include "core/properties.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <climits>
#include <cstdio>

#include "state/events.hpp"
#include "state/plans.hpp"
#include "state/textures.hpp"
#include "execute/kernel_task.hpp"
#include "state/variables.hpp"
#include "state/kernel_output.hpp"
#include "state/arena.hpp"
#include "state/timeline.hpp"

namespace cpu_device::detail {
namespace {

void destroy_everything() {
  for (auto& [handle, stream] : all_streams()) stream.live = stream.number == 0;
  forget_pending_work();
  all_events().clear();
  all_textures().clear();
  live_plans().clear();
  for_each_live_allocation([](Allocation& allocation) {
    if (allocation.variable == nullptr) release(allocation);
  });
  reset_variables();
}

void require_device(int device) {
  if (device == 0) return;
  throw Refusal{cudaErrorInvalidDevice,
                fmt::format("there is no device {}; the only one is number 0", device)};
}

int attribute(cudaDeviceAttr attr) {
#define VALUE_IF(name, code, property) \
  if (attr == (code)) return static_cast<int>(properties().property);
  CPU_DEVICE_ATTRIBUTES(VALUE_IF)
  throw Refusal{cudaErrorInvalidValue, "there is no such attribute"};
}

cudaError_t store_result(const char* function, int* result, int value) {
  return serve(function, Needs::nothing, [&] {
    require_pointer(result, "the address to store the answer at");
    *result = value;
  });
}

}  // namespace

}  // namespace cpu_device::detail

using namespace cpu_device::detail;

cudaError_t cudaGetDeviceCount(int* count) { return store_result(__func__, count, 1); }

cudaError_t cudaGetDevice(int* device) { return store_result(__func__, device, 0); }

cudaError_t cudaChooseDevice(int* device, const cudaDeviceProp* /*prop*/) {
  return store_result(__func__, device, 0);
}

cudaError_t cudaDriverGetVersion(int* driverVersion) {
  return store_result(__func__, driverVersion, CUDART_VERSION);
}

cudaError_t cudaRuntimeGetVersion(int* runtimeVersion) {
  return store_result(__func__, runtimeVersion, CUDART_VERSION);
}

cudaError_t cudaSetDevice(int device) {
  return serve(__func__, Needs::nothing, [&] { require_device(device); });
}

cudaError_t cudaGetDeviceProperties(cudaDeviceProp* prop, int device) {
  return serve(__func__, Needs::nothing, [&] {
    require_pointer(prop, "the address to store the properties at");
    require_device(device);
    *prop = properties();
  });
}

cudaError_t cudaDeviceGetAttribute(int* value, cudaDeviceAttr attr, int device) {
  return serve(__func__, Needs::nothing, [&] {
    require_pointer(value, "the address to store the value at");
    require_device(device);
    *value = attribute(attr);
  });
}

cudaError_t cudaDeviceSynchronize() { return serve(__func__, wait_for_device); }

cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(int* numBlocks, const void* /*func*/,
                                                          int blockSize, size_t dynamicSMemSize) {
  const cudaDeviceProp& p = properties();
  return serve(__func__, [&] {
    require_pointer(numBlocks, "the address to store the answer at");
    require_valid(blockSize >= 1, "a block needs a thread");
    const int warps = (blockSize + p.warpSize - 1) / p.warpSize;
    const auto by_memory =
        static_cast<int>(p.sharedMemPerMultiprocessor / (dynamicSMemSize + 1024));
    *numBlocks = std::min({p.maxThreadsPerMultiProcessor / p.warpSize / warps, by_memory,
                           p.maxBlocksPerMultiProcessor});
  });
}

cudaError_t cudaFuncSetAttribute(const void* func, cudaFuncAttribute attr, int value) {
  return serve(__func__, [&] {
    Kernel& kernel = kernel_at(func);
    if (attr != cudaFuncAttributeMaxDynamicSharedMemorySize) return;
    const std::size_t most = properties().sharedMemPerBlockOptin - kernel.static_shared_bytes;
    require_valid(value >= 0 && std::size_t(value) <= most,
                  fmt::format("a block can have at most {} bytes", most));
    kernel.dynamic_shared_limit = value;
  });
}

cudaError_t cudaDeviceReset() {
  return serve(__func__, Needs::nothing, [] {
    report_uncollected_launch_error();
    flush_kernel_output();
    destroy_everything();
    clear_errors();
  });
}
