// CUDA for the CPU device. Like nvcc, the compiler includes this in every .cu file.
#pragma once

#include "cpu_device/detail/qualifiers.hpp"
#ifdef __CUDACC__
#include "cpu_device/detail/device_functions.hpp"  // before any header of the C++ library
#endif
#include "cpu_device/detail/tuning.hpp"
#include "cuda_runtime_api.h"

// The typed overloads that spare a cast to void**.
template <typename T>
cudaError_t cudaMalloc(T** devPtr, size_t size) {
  return cudaMalloc((void**)devPtr, size);
}
template <typename T>
cudaError_t cudaMallocPitch(T** devPtr, size_t* pitch, size_t width, size_t height) {
  return cudaMallocPitch((void**)devPtr, pitch, width, height);
}
template <typename T>
cudaError_t cudaMallocManaged(T** devPtr, size_t size, unsigned flags = cudaMemAttachGlobal) {
  return cudaMallocManaged((void**)devPtr, size, flags);
}
template <typename T>
cudaError_t cudaMallocHost(T** ptr, size_t size, unsigned flags = 0) {
  return flags == 0 ? cudaMallocHost((void**)ptr, size) : cudaHostAlloc((void**)ptr, size, flags);
}
template <typename T>
cudaError_t cudaHostAlloc(T** ptr, size_t size, unsigned flags) {
  return cudaHostAlloc((void**)ptr, size, flags);
}
template <typename T>
cudaError_t cudaMallocAsync(T** devPtr, size_t size, cudaStream_t stream) {
  return cudaMallocAsync((void**)devPtr, size, stream);
}
template <typename T>
cudaError_t cudaHostGetDevicePointer(T** pDevice, void* pHost, unsigned flags) {
  return cudaHostGetDevicePointer((void**)pDevice, pHost, flags);
}
inline cudaError_t cudaEventCreate(cudaEvent_t* event, unsigned flags) {
  return cudaEventCreateWithFlags(event, flags);
}
// CUDA 12 has these three, and 13 does not.
inline cudaError_t cudaThreadSynchronize() { return cudaDeviceSynchronize(); }
inline cudaError_t cudaThreadExit() { return cudaDeviceReset(); }
inline cudaError_t cudaMemPrefetchAsync(const void* devPtr, size_t count, int device,
                                        cudaStream_t stream = nullptr) {
  return cudaMemPrefetchAsync(devPtr, count, {cudaMemLocationTypeDevice, device}, 0, stream);
}

// A symbol is the variable itself, not its address.
template <typename T>
cudaError_t cudaGetSymbolAddress(void** devPtr, const T& symbol) {
  return cudaGetSymbolAddress(devPtr, (const void*)&symbol);
}
template <typename T>
cudaError_t cudaGetSymbolSize(size_t* size, const T& symbol) {
  return cudaGetSymbolSize(size, (const void*)&symbol);
}
template <typename T>
cudaError_t cudaMemcpyToSymbol(const T& symbol, const void* src, size_t count, size_t offset = 0,
                               cudaMemcpyKind kind = cudaMemcpyHostToDevice) {
  return cudaMemcpyToSymbol((const void*)&symbol, src, count, offset, kind);
}
template <typename T>
cudaError_t cudaMemcpyFromSymbol(void* dst, const T& symbol, size_t count, size_t offset = 0,
                                 cudaMemcpyKind kind = cudaMemcpyDeviceToHost) {
  return cudaMemcpyFromSymbol(dst, (const void*)&symbol, count, offset, kind);
}
template <typename T>
cudaError_t cudaMemcpyToSymbolAsync(const T& symbol, const void* src, size_t count,
                                    size_t offset = 0, cudaMemcpyKind kind = cudaMemcpyHostToDevice,
                                    cudaStream_t stream = nullptr) {
  return cudaMemcpyToSymbolAsync((const void*)&symbol, src, count, offset, kind, stream);
}
template <typename T>
cudaError_t cudaMemcpyFromSymbolAsync(void* dst, const T& symbol, size_t count, size_t offset = 0,
                                      cudaMemcpyKind kind = cudaMemcpyDeviceToHost,
                                      cudaStream_t stream = nullptr) {
  return cudaMemcpyFromSymbolAsync(dst, (const void*)&symbol, count, offset, kind, stream);
}

// Those that take a kernel.
template <typename T>
cudaError_t cudaFuncSetAttribute(T* func, cudaFuncAttribute attr, int value) {
  return cudaFuncSetAttribute((const void*)func, attr, value);
}
template <typename T>
cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(int* numBlocks, T* func, int blockSize,
                                                          size_t dynamicSMemSize) {
  return cudaOccupancyMaxActiveBlocksPerMultiprocessor(numBlocks, (const void*)func, blockSize,
                                                       dynamicSMemSize);
}
template <typename T>
cudaError_t cudaOccupancyMaxPotentialBlockSize(int* minGridSize, int* blockSize, T* func,
                                               size_t dynamicSMemSize = 0, int blockSizeLimit = 0) {
  constexpr int half_a_multiprocessor = 768;
  *blockSize = blockSizeLimit > 0 && blockSizeLimit < half_a_multiprocessor ? blockSizeLimit
                                                                            : half_a_multiprocessor;
  int multiprocessors = 0;
  cudaDeviceGetAttribute(&multiprocessors, cudaDevAttrMultiProcessorCount, 0);
  const cudaError_t error =
      cudaOccupancyMaxActiveBlocksPerMultiprocessor(minGridSize, func, *blockSize, dynamicSMemSize);
  *minGridSize *= multiprocessors;
  return error;
}

#ifdef __CUDACC__
#include "cpu_device/detail/texture_fetch.hpp"
#endif
