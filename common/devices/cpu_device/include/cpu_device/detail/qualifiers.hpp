// What __global__ and its relatives mean to the compiler at hand.
#pragma once

#if defined(__clang__) && defined(__CUDA__)
// clang reads the file as CUDA, to lint it or to ask what only a CUDA compiler knows.
#define __global__ __attribute__((global))
#define __device__ __attribute__((device))
#define __host__ __attribute__((host))
#define __shared__ __attribute__((shared))
#define __constant__ __attribute__((constant))
#define __managed__ __attribute__((device))
#define __launch_bounds__(...)
#ifndef __CUDACC__
#define __CUDACC__ 1
#endif
#elif defined(__CUDACC__)
// These survive preprocessing for compiler/rewrite.cpp to find.
#define __global__ __global__
#define __device__ __device__
#define __shared__ __shared__
#define __constant__ __constant__
#define __managed__ __managed__
#define __host__ __host__
#define __launch_bounds__(...) __launch_bounds__(__VA_ARGS__)
#ifdef __clang__
struct CpuDeviceCompilesWithClang;  // for the compiler to find
#if __clang_major__ >= 15
struct CpuDeviceHasStrictFlexArrays;
#endif
#endif
#else
// An ordinary C++ file that only calls the runtime.
#define __global__
#define __device__
#define __host__
#define __launch_bounds__(...)
#endif

#define __forceinline__ inline
#define __grid_constant__
#define __align__(bytes) __attribute__((aligned(bytes)))
