#include "device.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <climits>
#include <cstdio>

#include "checks/leaks.hpp"
#include "kernels/device_libc.hpp"
#include "memory/arena.hpp"
#include "streams/timeline.hpp"

namespace cpu_device::detail {
namespace {

std::size_t raised_shared_limit = 0;

// The limits are those of every current NVIDIA card. The size is that of a small one.
cudaDeviceProp make_properties() {
  cudaDeviceProp p{};
  std::snprintf(p.name, sizeof p.name, "Workbook CPU device");
  p.major = 8;
  p.minor = 6;
  p.totalGlobalMem = device_memory_bytes;
  p.totalConstMem = 64 << 10;
  p.sharedMemPerBlock = 48 << 10;
  p.sharedMemPerBlockOptin = 99 << 10;
  p.sharedMemPerMultiprocessor = 100 << 10;
  p.memPitch = INT_MAX;
  p.textureAlignment = 512;
  p.texturePitchAlignment = 32;
  p.maxTexture1D = p.maxTexture2D[0] = p.maxTexture2DLinear[0] = 131072;
  p.maxTexture2D[1] = 65536;
  p.maxTexture2DLinear[1] = 65000;
  p.maxTexture2DLinear[2] = 2097120;
  p.multiProcessorCount = 16;
  p.warpSize = 32;
  p.regsPerBlock = p.regsPerMultiprocessor = 64 << 10;
  p.maxThreadsPerBlock = p.maxThreadsDim[0] = p.maxThreadsDim[1] = 1024;
  p.maxThreadsDim[2] = 64;
  p.maxThreadsPerMultiProcessor = 1536;
  p.maxBlocksPerMultiProcessor = 16;
  p.maxGridSize[0] = INT_MAX;
  p.maxGridSize[1] = p.maxGridSize[2] = 65535;
  p.clockRate = 1500000;
  p.memoryClockRate = 6250000;
  p.memoryBusWidth = 256;
  p.l2CacheSize = 4 << 20;
  p.asyncEngineCount = 2;
  p.deviceOverlap = p.canMapHostMemory = p.unifiedAddressing = 1;
  p.managedMemory = p.concurrentManagedAccess = 1;
  return p;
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

const cudaDeviceProp& properties() {
  static const cudaDeviceProp values = make_properties();
  return values;
}

std::size_t dynamic_shared_limit() {
  return std::max(raised_shared_limit, properties().sharedMemPerBlock);
}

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

cudaError_t cudaFuncSetAttribute(const void* /*func*/, cudaFuncAttribute attr, int value) {
  return serve(__func__, [&] {
    if (attr != cudaFuncAttributeMaxDynamicSharedMemorySize) return;
    const auto bytes = static_cast<std::size_t>(value);
    require_valid(bytes <= properties().sharedMemPerBlockOptin,
                  "that is more than sharedMemPerBlockOptin");
    raised_shared_limit = std::max(raised_shared_limit, bytes);
  });
}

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

cudaError_t cudaDeviceReset() {
  return serve(__func__, Needs::nothing, [] {
    report_uncollected_launch_error();
    flush_kernel_output();
    destroy_everything();
    clear_faults();
  });
}
