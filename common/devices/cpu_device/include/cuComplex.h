// Complex numbers: x is the real part and y the imaginary.
#pragma once

#include <math.h>

#include "vector_types.h"

using cuFloatComplex = float2;
using cuDoubleComplex = double2;
using cuComplex = cuFloatComplex;

// NOLINTBEGIN(bugprone-macro-parentheses): C and T are types
#define CPU_DEVICE_COMPLEX(C, T, f)                                                   \
  __host__ __device__ inline C make_##C(T re, T im) { return {re, im}; }              \
  __host__ __device__ inline T cuCreal##f(C a) { return a.x; }                        \
  __host__ __device__ inline T cuCimag##f(C a) { return a.y; }                        \
  __host__ __device__ inline T cuCabs##f(C a) { return hypot##f(a.x, a.y); }          \
  __host__ __device__ inline C cuConj##f(C a) { return {a.x, -a.y}; }                 \
  __host__ __device__ inline C cuCadd##f(C a, C b) { return {a.x + b.x, a.y + b.y}; } \
  __host__ __device__ inline C cuCsub##f(C a, C b) { return {a.x - b.x, a.y - b.y}; } \
  __host__ __device__ inline C cuCmul##f(C a, C b) {                                  \
    return {a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x};                            \
  }                                                                                   \
  __host__ __device__ inline C cuCdiv##f(C a, C b) {                                  \
    const T size = cuCabs##f(b);                                                      \
    const C turned = cuCmul##f(a, {b.x / size, -b.y / size});                         \
    return {turned.x / size, turned.y / size};                                        \
  }                                                                                   \
  __host__ __device__ inline C cuCfma##f(C a, C b, C c) { return cuCadd##f(cuCmul##f(a, b), c); }
// NOLINTEND(bugprone-macro-parentheses)
CPU_DEVICE_COMPLEX(cuFloatComplex, float, f)
CPU_DEVICE_COMPLEX(cuDoubleComplex, double, )
#undef CPU_DEVICE_COMPLEX

__host__ __device__ inline cuComplex make_cuComplex(float re, float im) { return {re, im}; }
__host__ __device__ inline cuDoubleComplex cuComplexFloatToDouble(cuFloatComplex a) {
  return {a.x, a.y};
}
__host__ __device__ inline cuFloatComplex cuComplexDoubleToFloat(cuDoubleComplex a) {
  return {static_cast<float>(a.x), static_cast<float>(a.y)};
}
