#include "core/properties.hpp"

#include <climits>
#include <cstdio>

namespace cpu_device::detail {

namespace {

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

}  // namespace

const cudaDeviceProp& properties() {
  static const cudaDeviceProp values = make_properties();
  return values;
}

}  // namespace cpu_device::detail
