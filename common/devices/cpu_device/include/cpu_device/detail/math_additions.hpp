// What CUDA adds to the C library's maths: min and max, rsqrt, sinpi, norm3d and the like.
#pragma once

#include "host_instructions.hpp"
#include "host_math.hpp"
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
CPU_DEVICE_ON_DEVICE_AS(exp10, CPU_DEVICE_MAYBE_FAST(exp10), "builtin.exp10")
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

// `r` is what starts the names of the reciprocals.
#define CPU_DEVICE_LENGTHS(r, T, R, f)                                            \
  CPU_DEVICE_DEFAULT CPU_DEVICE_INLINE T r##norm4d##f(T x, T y, T z, T w) {       \
    CPU_DEVICE_RETURN(R, "builtin." #r "norm4d" #f " %0, %1, %2, %3, %4;",        \
                      CPU_DEVICE_REGISTER_##R(x), CPU_DEVICE_REGISTER_##R(y),     \
                      CPU_DEVICE_REGISTER_##R(z), CPU_DEVICE_REGISTER_##R(w));    \
  }                                                                               \
  CPU_DEVICE_DEFAULT CPU_DEVICE_INLINE T r##norm3d##f(T x, T y, T z) {            \
    return r##norm4d##f(x, y, z, 0);                                              \
  }                                                                               \
  CPU_DEVICE_DEFAULT CPU_DEVICE_INLINE T r##norm##f(int count, const T* x) {      \
    double but_last = 0;                                                          \
    for (int i = 0; i < count - 1; ++i) but_last = hypot(but_last, double{x[i]}); \
    return r##norm4d(but_last, count > 0 ? double{x[count - 1]} : 0, 0, 0);       \
  }
CPU_DEVICE_LENGTHS(, double, f64, )
CPU_DEVICE_LENGTHS(r, double, f64, )
CPU_DEVICE_LENGTHS(, float, f32, f)
CPU_DEVICE_LENGTHS(r, float, f32, f)
#undef CPU_DEVICE_LENGTHS
CPU_DEVICE_DEFAULT CPU_DEVICE_INLINE float rhypotf(float x, float y) { return rnorm3df(x, y, 0); }
CPU_DEVICE_DEFAULT CPU_DEVICE_INLINE double rhypot(double x, double y) { return rnorm3d(x, y, 0); }

CPU_DEVICE_DEFAULT CPU_DEVICE_INLINE float fdividef(float x, float y) { return x / y; }
CPU_DEVICE_DEFAULT CPU_DEVICE_INLINE double fdivide(double x, double y) { return x / y; }
#undef CPU_DEVICE_DEFAULT
// NOLINTEND(bugprone-macro-parentheses)
