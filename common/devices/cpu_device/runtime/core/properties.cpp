#include "core/properties.hpp"

#include <climits>
#include <cstdio>
#include <cstring>

#include "core/call.hpp"

// The properties that CUDA 13 removed still answer their attributes.
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"

namespace cpu_device::detail {
namespace {

template <std::size_t Count>
void set_sizes(int (&sizes)[Count], const int (&values)[Count]) {
  std::memcpy(sizes, values, sizeof sizes);
}

// The limits are those of every current NVIDIA card. The size is that of a small one.
cudaDeviceProp make_properties() {
  cudaDeviceProp p{};
  std::snprintf(p.name, sizeof p.name, "Workbook CPU device");
  std::memcpy(p.uuid.bytes, p.name, sizeof p.uuid);
  p.major = 8;
  p.minor = 6;
  p.totalGlobalMem = device_memory_bytes;
  p.totalConstMem = 64 << 10;
  p.sharedMemPerBlock = 48 << 10;
  p.sharedMemPerBlockOptin = 99 << 10;
  p.sharedMemPerMultiprocessor = 100 << 10;
  p.memPitch = INT_MAX;
  p.reservedSharedMemPerBlock = 1024;
  p.textureAlignment = p.surfaceAlignment = 512;
  p.texturePitchAlignment = 32;
  p.maxTexture1D = 131072;
  p.maxTexture1DLinear = 1 << 28;
  p.maxTexture1DMipmap = p.maxTextureCubemap = p.maxSurface1D = p.maxSurfaceCubemap = 32768;
  set_sizes(p.maxTexture2DLinear, {131072, 65000, 2097120});
  set_sizes(p.maxTexture2DMipmap, {32768, 32768});
  set_sizes(p.maxTexture2DGather, {32768, 32768});
  set_sizes(p.maxTexture3DAlt, {8192, 8192, 32768});
  set_sizes(p.maxTexture2D, {131072, 65536});
  set_sizes(p.maxTexture3D, {16384, 16384, 16384});
  set_sizes(p.maxTexture1DLayered, {32768, 2048});
  set_sizes(p.maxTexture2DLayered, {32768, 32768, 2048});
  set_sizes(p.maxTextureCubemapLayered, {32768, 2046});
  set_sizes(p.maxSurface2D, p.maxTexture2D);
  set_sizes(p.maxSurface3D, p.maxTexture3D);
  set_sizes(p.maxSurface1DLayered, p.maxTexture1DLayered);
  set_sizes(p.maxSurface2DLayered, p.maxTexture2DLayered);
  set_sizes(p.maxSurfaceCubemapLayered, p.maxTextureCubemapLayered);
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
  p.concurrentKernels = p.cooperativeLaunch = p.streamPrioritiesSupported = 1;
  p.computePreemptionSupported = p.globalL1CacheSupported = p.localL1CacheSupported = 1;
  p.hostRegisterSupported = p.hostRegisterReadOnlySupported = 1;
  p.canUseHostPointerForRegisteredMem = p.memoryPoolsSupported = 1;
  p.persistingL2CacheMaxSize = 3 << 20;
  p.accessPolicyMaxWindowSize = (128 << 20) - 4096;
  p.singleToDoublePrecisionPerfRatio = 64;
  p.deviceNumaId = p.hostNumaId = -1;
  return p;
}

}  // namespace

const cudaDeviceProp& properties() {
  static const cudaDeviceProp values = make_properties();
  return values;
}

int device_attribute(cudaDeviceAttr attribute) {
  const cudaDeviceProp& p = properties();
#define VALUE_IF(name, code, value) \
  if (attribute == (code)) return static_cast<int>(value);
  CPU_DEVICE_ATTRIBUTES(VALUE_IF)
  throw Refusal{cudaErrorInvalidValue, "there is no such attribute"};
}

void require_device(int device) {
  if (device == 0) return;
  throw Refusal{cudaErrorInvalidDevice,
                "there is no device " + std::to_string(device) + "; the only one is number 0"};
}

std::size_t& device_limit(cudaLimit limit) {
  static std::size_t limits[] = {1024, 1 << 20, 8 << 20, 2, 2048, 64, 0};
  if (limit >= 0 && limit <= cudaLimitPersistingL2CacheSize) return limits[limit];
  throw Refusal{cudaErrorUnsupportedLimit, "there is no such limit"};
}

}  // namespace cpu_device::detail

#pragma GCC diagnostic pop
