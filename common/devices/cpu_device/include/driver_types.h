// The types and constants of the runtime API.
#pragma once

#include <stddef.h>

#include "cpu_device/detail/error_codes.hpp"
#include "vector_types.h"

#define CUDART_VERSION 13000
#define CUDART_CB
#define CPU_DEVICE_RUNTIME  // for code that must label its times as simulated

enum cudaError : int {
#define CPU_DEVICE_ENUMERATOR(name, code, text) name = (code),
  CPU_DEVICE_ERROR_CODES(CPU_DEVICE_ENUMERATOR)
#undef CPU_DEVICE_ENUMERATOR
};
using cudaError_t = cudaError;

enum cudaMemcpyKind : int {
  cudaMemcpyHostToHost,
  cudaMemcpyHostToDevice,
  cudaMemcpyDeviceToHost,
  cudaMemcpyDeviceToDevice,
  cudaMemcpyDefault,
};

#define cudaHostAllocDefault 0x00
#define cudaHostAllocPortable 0x01
#define cudaHostAllocMapped 0x02
#define cudaHostAllocWriteCombined 0x04
#define cudaMemAttachGlobal 0x01
#define cudaMemAttachHost 0x02
#define cudaHostRegisterDefault 0x00
#define cudaHostRegisterPortable 0x01
#define cudaHostRegisterMapped 0x02
#define cudaHostRegisterReadOnly 0x08
#define cudaStreamDefault 0x00
#define cudaStreamNonBlocking 0x01
#define cudaStreamLegacy ((cudaStream_t)0x1)
#define cudaStreamPerThread ((cudaStream_t)0x2)
#define cudaEventDefault 0x00
#define cudaEventBlockingSync 0x01
#define cudaEventDisableTiming 0x02
#define cudaDeviceScheduleAuto 0x00
#define cudaDeviceScheduleSpin 0x01
#define cudaDeviceScheduleYield 0x02
#define cudaDeviceScheduleBlockingSync 0x04
#define cudaDeviceMapHost 0x08
#define cudaCpuDeviceId (-1)

enum cudaMemoryType : int {
  cudaMemoryTypeUnregistered,
  cudaMemoryTypeHost,
  cudaMemoryTypeDevice,
  cudaMemoryTypeManaged,
};
struct cudaPointerAttributes {
  cudaMemoryType type;
  int device;
  void* devicePointer;
  void* hostPointer;
};

enum cudaMemLocationType : int { cudaMemLocationTypeDevice = 1, cudaMemLocationTypeHost };
struct cudaMemLocation {
  cudaMemLocationType type;
  int id;
};

enum cudaFuncAttribute : int {
  cudaFuncAttributeMaxDynamicSharedMemorySize = 8,
  cudaFuncAttributePreferredSharedMemoryCarveout,
};
enum cudaComputeMode : int { cudaComputeModeDefault = 0, cudaComputeModeProhibited = 2 };

using cudaStream_t = struct CUstream_st*;
using cudaEvent_t = struct CUevent_st*;
using cudaHostFn_t = void (*)(void* userData);
using cudaStreamCallback_t = void (*)(cudaStream_t stream, cudaError_t status, void* userData);
using cudaArray_t = struct cudaArray*;

struct cudaPitchedPtr {
  void* ptr;
  size_t pitch, xsize, ysize;
};
struct cudaExtent {
  size_t width, height, depth;
};
struct cudaPos {
  size_t x, y, z;
};
struct cudaMemcpy3DParms {
  cudaArray_t srcArray;
  cudaPos srcPos;
  cudaPitchedPtr srcPtr;
  cudaArray_t dstArray;
  cudaPos dstPos;
  cudaPitchedPtr dstPtr;
  cudaExtent extent;
  cudaMemcpyKind kind;
};

inline cudaPitchedPtr make_cudaPitchedPtr(void* d, size_t p, size_t xsz, size_t ysz) {
  return {d, p, xsz, ysz};
}
inline cudaExtent make_cudaExtent(size_t w, size_t h, size_t d) { return {w, h, d}; }
inline cudaPos make_cudaPos(size_t x, size_t y, size_t z) { return {x, y, z}; }

struct cudaDeviceProp {
  char name[256];
  size_t totalGlobalMem, sharedMemPerBlock, totalConstMem, memPitch;
  size_t textureAlignment, texturePitchAlignment;
  size_t sharedMemPerMultiprocessor, sharedMemPerBlockOptin;
  int major, minor, multiProcessorCount, warpSize, regsPerBlock, regsPerMultiprocessor;
  int maxThreadsPerBlock, maxThreadsPerMultiProcessor, maxBlocksPerMultiProcessor;
  int maxThreadsDim[3], maxGridSize[3], maxTexture2DLinear[3];
  int memoryBusWidth, l2CacheSize, asyncEngineCount, concurrentKernels;
  int integrated, canMapHostMemory, unifiedAddressing, managedMemory, concurrentManagedAccess;
  int maxTexture1D, maxTexture2D[2], maxTexture3D[3];
  int tccDriver, isMultiGpuBoard, cooperativeLaunch, persistingL2CacheMaxSize, pageableMemoryAccess;
  int streamPrioritiesSupported, globalL1CacheSupported, localL1CacheSupported,
      computePreemptionSupported;
  size_t surfaceAlignment;
  int ECCEnabled, pciBusID, pciDeviceID, pciDomainID;
  // CUDA 12 has these and CUDA 13 does not.
  int clockRate, memoryClockRate, deviceOverlap, kernelExecTimeoutEnabled, computeMode;
};

// Each attribute with its number and the property that answers it.
#define CPU_DEVICE_ATTRIBUTES(X)                                      \
  X(MaxThreadsPerBlock, 1, maxThreadsPerBlock)                        \
  X(MaxBlockDimX, 2, maxThreadsDim[0])                                \
  X(MaxBlockDimY, 3, maxThreadsDim[1])                                \
  X(MaxBlockDimZ, 4, maxThreadsDim[2])                                \
  X(MaxGridDimX, 5, maxGridSize[0])                                   \
  X(MaxGridDimY, 6, maxGridSize[1])                                   \
  X(MaxGridDimZ, 7, maxGridSize[2])                                   \
  X(MaxSharedMemoryPerBlock, 8, sharedMemPerBlock)                    \
  X(TotalConstantMemory, 9, totalConstMem)                            \
  X(WarpSize, 10, warpSize)                                           \
  X(MaxPitch, 11, memPitch)                                           \
  X(MaxRegistersPerBlock, 12, regsPerBlock)                           \
  X(ClockRate, 13, clockRate)                                         \
  X(TextureAlignment, 14, textureAlignment)                           \
  X(MultiProcessorCount, 16, multiProcessorCount)                     \
  X(CanMapHostMemory, 19, canMapHostMemory)                           \
  X(ComputeMode, 20, computeMode)                                     \
  X(ConcurrentKernels, 31, concurrentKernels)                         \
  X(MemoryClockRate, 36, memoryClockRate)                             \
  X(GlobalMemoryBusWidth, 37, memoryBusWidth)                         \
  X(L2CacheSize, 38, l2CacheSize)                                     \
  X(MaxThreadsPerMultiProcessor, 39, maxThreadsPerMultiProcessor)     \
  X(AsyncEngineCount, 40, asyncEngineCount)                           \
  X(UnifiedAddressing, 41, unifiedAddressing)                         \
  X(TexturePitchAlignment, 51, texturePitchAlignment)                 \
  X(MaxTexture2DLinearWidth, 70, maxTexture2DLinear[0])               \
  X(MaxTexture2DLinearHeight, 71, maxTexture2DLinear[1])              \
  X(MaxTexture2DLinearPitch, 72, maxTexture2DLinear[2])               \
  X(ComputeCapabilityMajor, 75, major)                                \
  X(ComputeCapabilityMinor, 76, minor)                                \
  X(MaxSharedMemoryPerMultiprocessor, 81, sharedMemPerMultiprocessor) \
  X(ManagedMemory, 83, managedMemory)                                 \
  X(ConcurrentManagedAccess, 89, concurrentManagedAccess)             \
  X(MaxSharedMemoryPerBlockOptin, 97, sharedMemPerBlockOptin)

enum cudaDeviceAttr : int {
#define CPU_DEVICE_ENUMERATOR(name, code, property) cudaDevAttr##name = (code),
  CPU_DEVICE_ATTRIBUTES(CPU_DEVICE_ENUMERATOR)
#undef CPU_DEVICE_ENUMERATOR
};
