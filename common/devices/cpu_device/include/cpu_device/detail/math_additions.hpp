// What CUDA adds to the C library's maths: min and max, rsqrt, sinpi, norm3d and the like.
#pragma once

#include <math.h>

#include "host_instructions.hpp"
#include "math.hpp"

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types

// CUDA overloads min and max for exactly these pairs; anything narrower is promoted to int.
#define CPU_DEVICE_INTEGER_EXTREMES(least, greatest, R, A, B)                         \
  CPU_DEVICE_BOTH R least(A a, B b) { return __builtin_elementwise_min((R)a, (R)b); } \
  CPU_DEVICE_BOTH R greatest(A a, B b) { return __builtin_elementwise_max((R)a, (R)b); }
#define CPU_DEVICE_MIN_MAX(T)                                               \
  CPU_DEVICE_INTEGER_EXTREMES(min, max, T, T, T)                            \
  CPU_DEVICE_INTEGER_EXTREMES(min, max, unsigned T, unsigned T, unsigned T) \
  CPU_DEVICE_INTEGER_EXTREMES(min, max, unsigned T, T, unsigned T)          \
  CPU_DEVICE_INTEGER_EXTREMES(min, max, unsigned T, unsigned T, T)
CPU_DEVICE_MIN_MAX(int)
CPU_DEVICE_MIN_MAX(long)
CPU_DEVICE_MIN_MAX(long long)
CPU_DEVICE_INTEGER_EXTREMES(umin, umax, unsigned, unsigned, unsigned)
CPU_DEVICE_INTEGER_EXTREMES(llmin, llmax, long long, long long, long long)
CPU_DEVICE_INTEGER_EXTREMES(ullmin, ullmax, unsigned long long, unsigned long long,
                            unsigned long long)
#undef CPU_DEVICE_MIN_MAX
#undef CPU_DEVICE_INTEGER_EXTREMES

#define CPU_DEVICE_MIN_MAX(R, A, B)                            \
  CPU_DEVICE_BOTH R min(A a, B b) { return fmin((R)a, (R)b); } \
  CPU_DEVICE_BOTH R max(A a, B b) { return fmax((R)a, (R)b); }
CPU_DEVICE_MIN_MAX(float, float, float)
CPU_DEVICE_MIN_MAX(double, double, double)
CPU_DEVICE_MIN_MAX(double, float, double)
CPU_DEVICE_MIN_MAX(double, double, float)
#undef CPU_DEVICE_MIN_MAX

CPU_DEVICE_BOTH double copysign(double x, float y) { return copysign(x, double{y}); }
CPU_DEVICE_BOTH double copysign(float x, double y) { return copysign(double{x}, y); }

// The rest are templates, which give way to the program's own and to a C library that has them too.
#define CPU_DEVICE_DEFAULT template <int = 0>

#define CPU_DEVICE_ON_DEVICE_AS(name, for_float, for_double)       \
  CPU_DEVICE_DEFAULT CPU_DEVICE_PTX1(name##f, for_float, f32, f32) \
  CPU_DEVICE_DEFAULT CPU_DEVICE_PTX1(name, for_float, f32, f32)    \
  CPU_DEVICE_DEFAULT CPU_DEVICE_PTX1(name, for_double, f64, f64)
#define CPU_DEVICE_ON_DEVICE(name) \
  CPU_DEVICE_ON_DEVICE_AS(name, "builtin." #name "f", "builtin." #name)
#define CPU_DEVICE_ON_HOST(name)                                                             \
  CPU_DEVICE_DEFAULT double name(double x) {                                                 \
    CPU_DEVICE_RETURN_ON_HOST(double, "builtin." #name, cpu_device::detail::to_register(x)); \
  }                                                                                          \
  CPU_DEVICE_DEFAULT float name(float x) { return name(double{x}); }                         \
  CPU_DEVICE_DEFAULT float name##f(float x) { return name(double{x}); }
#define CPU_DEVICE_ON_BOTH(name) CPU_DEVICE_ON_DEVICE(name) CPU_DEVICE_ON_HOST(name)
CPU_DEVICE_ON_DEVICE_AS(rsqrt, "rsqrt.approx.f32", "rsqrt.approx.f64")
CPU_DEVICE_ON_HOST(rsqrt)
CPU_DEVICE_ON_BOTH(rcbrt)
CPU_DEVICE_ON_BOTH(sinpi)
CPU_DEVICE_ON_BOTH(cospi)
CPU_DEVICE_ON_BOTH(erfinv)
CPU_DEVICE_ON_BOTH(erfcinv)
CPU_DEVICE_ON_BOTH(erfcx)
CPU_DEVICE_ON_BOTH(normcdf)
CPU_DEVICE_ON_BOTH(normcdfinv)
CPU_DEVICE_ON_DEVICE(exp10)
CPU_DEVICE_ON_DEVICE(j0)
CPU_DEVICE_ON_DEVICE(j1)
CPU_DEVICE_ON_DEVICE(y0)
CPU_DEVICE_ON_DEVICE(y1)
CPU_DEVICE_ON_DEVICE(cyl_bessel_i0)
CPU_DEVICE_ON_DEVICE(cyl_bessel_i1)
#undef CPU_DEVICE_ON_BOTH
#undef CPU_DEVICE_ON_HOST
#undef CPU_DEVICE_ON_DEVICE
#undef CPU_DEVICE_ON_DEVICE_AS

// `f` is what ends the function's name, and `ending` what ends its opcode.
#define CPU_DEVICE_OVERLOADED(T, R, f, ending)                                   \
  CPU_DEVICE_DEFAULT CPU_DEVICE_PTX2(jn##f, "builtin.jn" ending, R, s32, R)      \
  CPU_DEVICE_DEFAULT CPU_DEVICE_PTX2(yn##f, "builtin.yn" ending, R, s32, R)      \
  CPU_DEVICE_DEFAULT CPU_DEVICE_INLINE void sincos##f(T x, T* sine, T* cosine) { \
    *sine = sin(x);                                                              \
    *cosine = cos(x);                                                            \
  }                                                                              \
  CPU_DEVICE_DEFAULT CPU_DEVICE_BOTH void sincospi##f(T x, T* sine, T* cosine) { \
    *sine = sinpi(x);                                                            \
    *cosine = cospi(x);                                                          \
  }
CPU_DEVICE_OVERLOADED(float, f32, f, "f")
CPU_DEVICE_OVERLOADED(float, f32, , "f")
CPU_DEVICE_OVERLOADED(double, f64, , "")
#undef CPU_DEVICE_OVERLOADED
CPU_DEVICE_DEFAULT void sincos(float x, float* sine, float* cosine) { sincosf(x, sine, cosine); }

// The lengths of vectors are summed in double, and without overflow.
#define CPU_DEVICE_LENGTHS(T, f)                                           \
  CPU_DEVICE_DEFAULT CPU_DEVICE_INLINE T rhypot##f(T x, T y) {             \
    return 1 / hypot(double{x}, double{y});                                \
  }                                                                        \
  CPU_DEVICE_DEFAULT CPU_DEVICE_INLINE T norm3d##f(T x, T y, T z) {        \
    return cpu_device::detail::vector_length(x, y, z, 0);                  \
  }                                                                        \
  CPU_DEVICE_DEFAULT CPU_DEVICE_INLINE T rnorm3d##f(T x, T y, T z) {       \
    return 1 / cpu_device::detail::vector_length(x, y, z, 0);              \
  }                                                                        \
  CPU_DEVICE_DEFAULT CPU_DEVICE_INLINE T norm4d##f(T x, T y, T z, T w) {   \
    return cpu_device::detail::vector_length(x, y, z, w);                  \
  }                                                                        \
  CPU_DEVICE_DEFAULT CPU_DEVICE_INLINE T rnorm4d##f(T x, T y, T z, T w) {  \
    return 1 / cpu_device::detail::vector_length(x, y, z, w);              \
  }                                                                        \
  CPU_DEVICE_DEFAULT CPU_DEVICE_INLINE T norm##f(int count, const T* x) {  \
    return cpu_device::detail::vector_length(count, x);                    \
  }                                                                        \
  CPU_DEVICE_DEFAULT CPU_DEVICE_INLINE T rnorm##f(int count, const T* x) { \
    return 1 / cpu_device::detail::vector_length(count, x);                \
  }
namespace cpu_device::detail {

CPU_DEVICE_INLINE double vector_length(double x, double y, double z, double w) {
  return hypot(hypot(x, y), hypot(z, w));
}
template <typename T>
CPU_DEVICE_INLINE double vector_length(int count, const T* x) {
  double so_far = 0;
  for (int i = 0; i < count; ++i) so_far = hypot(so_far, double{x[i]});
  return so_far;
}

}  // namespace cpu_device::detail
CPU_DEVICE_LENGTHS(float, f)
CPU_DEVICE_LENGTHS(double, )
#undef CPU_DEVICE_LENGTHS

CPU_DEVICE_DEFAULT CPU_DEVICE_INLINE float fdividef(float x, float y) { return x / y; }
CPU_DEVICE_DEFAULT CPU_DEVICE_INLINE double fdivide(double x, double y) { return x / y; }
#undef CPU_DEVICE_DEFAULT
// NOLINTEND(bugprone-macro-parentheses)
