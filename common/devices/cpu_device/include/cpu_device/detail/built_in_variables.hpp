// The built-in variables. They have no definition: compiler/built_in_variables.cpp gives each
// function its own copy, so they can be copied and referred to like any uint3 or dim3.
#pragma once

#include "../../vector_types.h"

// Host code that reads one does not link, and the linker's message then says why.
#ifdef __CUDA_ARCH__
#define CPU_DEVICE_BUILT_IN(name) name
#else
#define CPU_DEVICE_BUILT_IN(name) \
  name asm(#name ", which only kernels and __device__ functions have")
#endif
extern const __device__ uint3 CPU_DEVICE_BUILT_IN(threadIdx);
extern const __device__ uint3 CPU_DEVICE_BUILT_IN(blockIdx);
extern const __device__ dim3 CPU_DEVICE_BUILT_IN(blockDim);
extern const __device__ dim3 CPU_DEVICE_BUILT_IN(gridDim);
extern const __device__ int CPU_DEVICE_BUILT_IN(warpSize);
#undef CPU_DEVICE_BUILT_IN
