// What Thrust, CUB and libcu++ expect to find in a .cu file without including anything.
#pragma once

#include <cuda_runtime_api.h>

#define __CUDACC_VER_MAJOR__ 13
#define __CUDACC_VER_MINOR__ 0
#define __CUDACC_VER_BUILD__ 0
#define __CUDA_ARCH_LIST__ 860
#define CUDA_VERSION CUDART_VERSION       // which they ask for when the compiler is clang
#define _LIBCUDACXX_HAS_CUDA_ATOMIC_IMPL  // which libcu++ 1 defines only for nvcc

// The parts of the toolkit that the CPU device lacks.
#define CUB_DISABLE_CDP
#define CCCL_DISABLE_NVFP8_SUPPORT
#define CCCL_DISABLE_NVTX

// Thrust names these for launches inside kernels. They are not defined, so a use is refused.
extern "C" __device__ void* cudaGetParameterBuffer(size_t alignment, size_t bytes);
extern "C" __device__ cudaError_t cudaLaunchDevice(void* kernel, void* parameters, dim3 grid,
                                                   dim3 block, unsigned shared_bytes,
                                                   cudaStream_t stream);
extern "C" __device__ cudaError_t __cudaDeviceSynchronizeDeprecationAvoidance();
