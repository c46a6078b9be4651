// What __global__ and its relatives mean, in a .cu file and in an ordinary C++ file.
#pragma once
#define __HOST_DEFINES_H__  // without it, Thrust undefines __host__ and __device__

#if defined(__clang__) && defined(__CUDA__)
// The annotations tell cpu-nvcc what the source said. clang's own marks do not reach the IR, and it
// adds some by itself, as it does to a host's constants and lambdas.
#ifdef __CUDA_ARCH__
#define CPU_DEVICE_QUALIFIER(kind, written) __attribute__((kind, annotate(written)))
#else
#define CPU_DEVICE_QUALIFIER(kind, written) __attribute__((kind))
#endif
#define __global__ CPU_DEVICE_QUALIFIER(global, "__global__")
#define __device__ CPU_DEVICE_QUALIFIER(device, "__device__")
#define __host__ CPU_DEVICE_QUALIFIER(host, "__host__")
#define __shared__ CPU_DEVICE_QUALIFIER(shared, "__shared__")
#define __constant__ CPU_DEVICE_QUALIFIER(constant, "__constant__")
#define __managed__ CPU_DEVICE_QUALIFIER(device, "__managed__")
#define __launch_bounds__(...) __attribute__((launch_bounds(__VA_ARGS__)))
#define __maxnreg__(...) CPU_DEVICE_QUALIFIER(global, "__maxnreg__")
#ifdef __CUDACC_RDC__
// Without a variable or a kernel, clang would not register a file's device functions.
static __device__ __attribute__((used)) char cpu_device_relocatable;
#endif
#ifndef __CUDACC__
#define __CUDACC__ 1
#endif
#else
#define __global__
#define __device__
#define __host__
#define __shared__
#define __constant__
#define __managed__
#define __launch_bounds__(...)
#define __maxnreg__(...)
#endif

#define __forceinline__ inline
#define __grid_constant__
#define __align__(bytes) __attribute__((aligned(bytes)))
