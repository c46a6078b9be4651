// The 16-bit floats: half has 5 bits of exponent, and bfloat16 has 8.
#pragma once

#include <type_traits>

#include "../../cuda_runtime.h"

namespace cpu_device::detail {

// Rounds to nearest, and ties to even.
__host__ __device__ unsigned short narrow_bits(double value, int exponent_bits);
__host__ __device__ float widen_bits(unsigned short bits, int exponent_bits);

#define CPU_DEVICE_FRIEND friend __host__ __device__ __attribute__((always_inline))

// NOLINTBEGIN(bugprone-macro-parentheses): `op` is an operator
#define CPU_DEVICE_ARITHMETIC(Type, op, name)                                    \
  CPU_DEVICE_FRIEND Type& operator op##=(Type& a, Type b) { return a = a op b; } \
  CPU_DEVICE_FRIEND Type name(Type a, Type b) { return a op b; }

template <int ExponentBits>
struct Narrow {
  unsigned short bits;

  Narrow() = default;
  template <typename T, typename = std::enable_if_t<std::is_arithmetic_v<T>>>
  __host__ __device__ Narrow(T value)
      : bits(narrow_bits(static_cast<double>(value), ExponentBits)) {}
  __host__ __device__ operator float() const { return widen_bits(bits, ExponentBits); }

#define CPU_DEVICE_OPERATOR(op, name)                                                         \
  CPU_DEVICE_FRIEND Narrow operator op(Narrow a, Narrow b) { return double{a} op double{b}; } \
  CPU_DEVICE_ARITHMETIC(Narrow, op, name)
  CPU_DEVICE_OPERATOR(+, __hadd)
  CPU_DEVICE_OPERATOR(-, __hsub)
  CPU_DEVICE_OPERATOR(*, __hmul)
  CPU_DEVICE_OPERATOR(/, __hdiv)
#undef CPU_DEVICE_OPERATOR

#define CPU_DEVICE_COMPARISON(op, name)                                                   \
  CPU_DEVICE_FRIEND bool operator op(Narrow a, Narrow b) { return float{a} op float{b}; } \
  CPU_DEVICE_FRIEND bool name(Narrow a, Narrow b) { return a op b; }
  CPU_DEVICE_COMPARISON(==, __heq)
  CPU_DEVICE_COMPARISON(!=, __hneu)
  CPU_DEVICE_COMPARISON(<, __hlt)
  CPU_DEVICE_COMPARISON(<=, __hle)
  CPU_DEVICE_COMPARISON(>, __hgt)
  CPU_DEVICE_COMPARISON(>=, __hge)
#undef CPU_DEVICE_COMPARISON

#define CPU_DEVICE_FUNCTION(name, function) \
  CPU_DEVICE_FRIEND Narrow name(Narrow a) { return function(double{a}); }
  CPU_DEVICE_FUNCTION(operator-, -)
  CPU_DEVICE_FUNCTION(__hneg, -)
  CPU_DEVICE_FUNCTION(__habs, __builtin_fabs)
  CPU_DEVICE_FUNCTION(hsqrt, __builtin_sqrt)
  CPU_DEVICE_FUNCTION(hrsqrt, 1 / __builtin_sqrt)
  CPU_DEVICE_FUNCTION(hrcp, 1 /)
  CPU_DEVICE_FUNCTION(hexp, __builtin_exp)
  CPU_DEVICE_FUNCTION(hlog, __builtin_log)
  CPU_DEVICE_FUNCTION(hsin, __builtin_sin)
  CPU_DEVICE_FUNCTION(hcos, __builtin_cos)
  CPU_DEVICE_FUNCTION(hfloor, __builtin_floor)
  CPU_DEVICE_FUNCTION(hceil, __builtin_ceil)
  CPU_DEVICE_FUNCTION(hrint, __builtin_rint)
#undef CPU_DEVICE_FUNCTION

  CPU_DEVICE_FRIEND bool __hne(Narrow a, Narrow b) { return a < b || a > b; }
  CPU_DEVICE_FRIEND bool __hisnan(Narrow a) { return __builtin_isnan(float{a}); }
  CPU_DEVICE_FRIEND Narrow __hmin(Narrow a, Narrow b) { return __builtin_fminf(a, b); }
  CPU_DEVICE_FRIEND Narrow __hmax(Narrow a, Narrow b) { return __builtin_fmaxf(a, b); }
  CPU_DEVICE_FRIEND Narrow __hfma(Narrow a, Narrow b, Narrow c) {
    return double{a} * double{b} + double{c};
  }
};

template <int ExponentBits>
struct alignas(4) NarrowPair {
  Narrow<ExponentBits> x, y;

  NarrowPair() = default;
  __host__ __device__ NarrowPair(Narrow<ExponentBits> low, Narrow<ExponentBits> high)
      : x(low), y(high) {}

#define CPU_DEVICE_OPERATOR(op, name)                                    \
  CPU_DEVICE_FRIEND NarrowPair operator op(NarrowPair a, NarrowPair b) { \
    return {a.x op b.x, a.y op b.y};                                     \
  }                                                                      \
  CPU_DEVICE_ARITHMETIC(NarrowPair, op, name)
  CPU_DEVICE_OPERATOR(+, __hadd2)
  CPU_DEVICE_OPERATOR(-, __hsub2)
  CPU_DEVICE_OPERATOR(*, __hmul2)
  CPU_DEVICE_OPERATOR(/, __h2div)
#undef CPU_DEVICE_OPERATOR

  CPU_DEVICE_FRIEND float __low2float(NarrowPair a) { return a.x; }
  CPU_DEVICE_FRIEND float __high2float(NarrowPair a) { return a.y; }
  CPU_DEVICE_FRIEND NarrowPair __hneg2(NarrowPair a) { return {-a.x, -a.y}; }
  CPU_DEVICE_FRIEND NarrowPair __hfma2(NarrowPair a, NarrowPair b, NarrowPair c) {
    return {__hfma(a.x, b.x, c.x), __hfma(a.y, b.y, c.y)};
  }
};
#undef CPU_DEVICE_ARITHMETIC
#undef CPU_DEVICE_FRIEND

}  // namespace cpu_device::detail

// The conversions, whose names hold the type's: __float2half, __float2bfloat16.
#define CPU_DEVICE_NARROW_CONVERSIONS(name, One, Two)                                       \
  __host__ __device__ inline One __float2##name(float a) { return a; }                      \
  __host__ __device__ inline One __float2##name##_rn(float a) { return a; }                 \
  __host__ __device__ inline One __double2##name(double a) { return a; }                    \
  __host__ __device__ inline One __int2##name##_rn(int a) { return a; }                     \
  __host__ __device__ inline float __##name##2float(One a) { return a; }                    \
  __host__ __device__ inline unsigned short __##name##_as_ushort(One a) { return a.bits; }  \
  __host__ __device__ inline One __ushort_as_##name(unsigned short a) {                     \
    return __builtin_bit_cast(One, a);                                                      \
  }                                                                                         \
  __host__ __device__ inline Two make_##name##2(One a, One b) { return {a, b}; }            \
  __host__ __device__ inline Two __halves2##name##2(One a, One b) { return {a, b}; }        \
  __host__ __device__ inline Two __##name##2##name##2(One a) { return {a, a}; }             \
  __host__ __device__ inline Two __float2##name##2_rn(float a) { return {a, a}; }           \
  __host__ __device__ inline Two __floats2##name##2_rn(float a, float b) { return {a, b}; } \
  __host__ __device__ inline Two __float22##name##2_rn(float2 a) { return {a.x, a.y}; }     \
  __host__ __device__ inline float2 __##name##22float2(Two a) { return {a.x, a.y}; }        \
  __host__ __device__ inline One __low2##name(Two a) { return a.x; }                        \
  __host__ __device__ inline One __high2##name(Two a) { return a.y; }
// NOLINTEND(bugprone-macro-parentheses)
