// The functions that a .cu file has without including anything.
#pragma once

#include <limits.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include <cmath>
#include <cstdlib>
#include <type_traits>

#include "qualifiers.hpp"

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types
// CUDA overloads min and max for exactly these pairs; anything narrower is promoted to int.
#define CPU_DEVICE_MIN_MAX(Result, A, B)                                                    \
  __host__ __device__ inline Result min(A a, B b) { return (Result)b < (Result)a ? b : a; } \
  __host__ __device__ inline Result max(A a, B b) { return (Result)a < (Result)b ? b : a; }
#define CPU_DEVICE_INTEGER_MIN_MAX(T)                    \
  CPU_DEVICE_MIN_MAX(T, T, T)                            \
  CPU_DEVICE_MIN_MAX(unsigned T, unsigned T, unsigned T) \
  CPU_DEVICE_MIN_MAX(unsigned T, T, unsigned T)          \
  CPU_DEVICE_MIN_MAX(unsigned T, unsigned T, T)
CPU_DEVICE_INTEGER_MIN_MAX(int)
CPU_DEVICE_INTEGER_MIN_MAX(long)
CPU_DEVICE_INTEGER_MIN_MAX(long long)
#undef CPU_DEVICE_INTEGER_MIN_MAX
#undef CPU_DEVICE_MIN_MAX
// NOLINTEND(bugprone-macro-parentheses)

__host__ __device__ inline float min(float a, float b) { return __builtin_fminf(a, b); }
__host__ __device__ inline float max(float a, float b) { return __builtin_fmaxf(a, b); }
__host__ __device__ inline double min(double a, double b) { return __builtin_fmin(a, b); }
__host__ __device__ inline double max(double a, double b) { return __builtin_fmax(a, b); }
__host__ __device__ inline double min(float a, double b) { return __builtin_fmin(a, b); }
__host__ __device__ inline double max(float a, double b) { return __builtin_fmax(a, b); }
__host__ __device__ inline double min(double a, float b) { return __builtin_fmin(a, b); }
__host__ __device__ inline double max(double a, float b) { return __builtin_fmax(a, b); }

// Templates, so that they give way to a C library that has them too, and to the program's own.
#define CPU_DEVICE_REAL(name, T, result) \
  template <int = 0>                     \
  __host__ __device__ T name(T x) {      \
    return static_cast<T>(result);       \
  }
#define CPU_DEVICE_REALS(name, result)  \
  CPU_DEVICE_REAL(name, double, result) \
  CPU_DEVICE_REAL(name, float, result)  \
  CPU_DEVICE_REAL(name##f, float, result)
CPU_DEVICE_REALS(rsqrt, 1 / __builtin_sqrt(x))
CPU_DEVICE_REALS(rcbrt, 1 / cbrt(double{x}))
CPU_DEVICE_REALS(sinpi, x == __builtin_rint(x) ? 0 * x : sin(M_PI * remainder(double{x}, 2.0)))
CPU_DEVICE_REALS(cospi, sinpi(0.5 - __builtin_fabs(remainder(double{x}, 2.0))))
CPU_DEVICE_REALS(normcdf, erfc(-x* M_SQRT1_2) / 2)
CPU_DEVICE_REAL(__saturatef, float, min(max(x, 0.0f), 1.0f))
CPU_DEVICE_REAL(__frcp_rn, float, 1 / x)
CPU_DEVICE_REAL(__fsqrt_rn, float, __builtin_sqrt(x))
CPU_DEVICE_REAL(__frsqrt_rn, float, rsqrt(x))
#undef CPU_DEVICE_REALS
#undef CPU_DEVICE_REAL

template <typename T>
__host__ __device__ void sincospi(std::remove_const_t<T> x, T* sine, T* cosine) {
  *sine = sinpi(x);
  *cosine = cospi(x);
}
__host__ __device__ inline void sincospif(float x, float* sine, float* cosine) {
  sincospi(x, sine, cosine);
}
__host__ __device__ inline float norm3df(float x, float y, float z) {
  return hypotf(hypotf(x, y), z);
}
__host__ __device__ inline float fdividef(float a, float b) { return a / b; }
__device__ inline float __fdividef(float a, float b) { return a / b; }
__device__ inline float __fadd_rn(float a, float b) { return a + b; }
__device__ inline float __fsub_rn(float a, float b) { return a - b; }
__device__ inline float __fmul_rn(float a, float b) { return a * b; }
__device__ inline float __fdiv_rn(float a, float b) { return a / b; }
__device__ inline float __fmaf_rn(float a, float b, float c) { return fmaf(a, b, c); }
__device__ inline double __dadd_rn(double a, double b) { return a + b; }
__device__ inline double __dmul_rn(double a, double b) { return a * b; }

// The fast approximations are the exact functions here. glibc declares their names for itself.
#define __sinf sinf
#define __cosf cosf
#define __tanf tanf
#define __sincosf sincosf
#define __expf expf
#define __exp10f exp10f
#define __logf logf
#define __log2f log2f
#define __log10f log10f
#define __powf powf
