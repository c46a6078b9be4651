// The C library's maths functions for kernels: sinf, sin(float) and sin(double), and so on.
#pragma once
// Only a system header may overload a constexpr function of the library for the device.
#pragma clang system_header

#include <type_traits>

#include "instructions.hpp"

namespace cpu_device::detail {

template <typename... T>
using IfNumbers = std::enable_if_t<(std::is_arithmetic_v<T> && ...), int>;

}  // namespace cpu_device::detail

// The overloads that take integers, or a mixture of types, are constexpr functions of the host.
// clang reads a host's lambda as device code too, so they have to be declared. cpu-nvcc refuses a
// call that a kernel really makes.
#ifdef __CUDACC_RELAXED_CONSTEXPR__
#define CPU_DEVICE_PROMOTED(name, ...) \
  { return name(__VA_ARGS__); }
#else
#define CPU_DEVICE_PROMOTED(name, ...) asm("cpu_device.promoting." #name);
#endif
#define CPU_DEVICE_PROMOTING1(R, name)                        \
  template <typename X, cpu_device::detail::IfNumbers<X> = 0> \
  __device__ R name(X x) CPU_DEVICE_PROMOTED(name, (double)x)
#define CPU_DEVICE_PROMOTING2(name)                                          \
  template <typename X, typename Y, cpu_device::detail::IfNumbers<X, Y> = 0> \
  __device__ double name(X x, Y y) CPU_DEVICE_PROMOTED(name, (double)x, (double)y)
#define CPU_DEVICE_PROMOTING3(name)                                                         \
  template <typename X, typename Y, typename Z, cpu_device::detail::IfNumbers<X, Y, Z> = 0> \
  __device__ double name(X x, Y y, Z z) CPU_DEVICE_PROMOTED(name, (double)x, (double)y, (double)z)
#define CPU_DEVICE_PROMOTING_FIRST(name, Y)                   \
  template <typename X, cpu_device::detail::IfNumbers<X> = 0> \
  __device__ double name(X x, Y y) CPU_DEVICE_PROMOTED(name, (double)x, y)

// --use_fast_math makes sinf into __sinf, and so on.
#ifdef __USE_FAST_MATH__
#define CPU_DEVICE_MAYBE_FAST(name) "builtin.fast_" #name "f"
#else
#define CPU_DEVICE_MAYBE_FAST(name) "builtin." #name "f"
#endif

#define CPU_DEVICE_IN_STD(name) \
  namespace std {               \
  using ::name;                 \
  }

#define CPU_DEVICE_UNARY_AS(name, for_float, for_double) \
  CPU_DEVICE_PTX1(name##f, for_float, f32, f32)          \
  CPU_DEVICE_PTX1(name, for_float, f32, f32)             \
  CPU_DEVICE_PTX1(name, for_double, f64, f64)            \
  CPU_DEVICE_PROMOTING1(double, name)                    \
  CPU_DEVICE_IN_STD(name)
#define CPU_DEVICE_UNARY(name) CPU_DEVICE_UNARY_AS(name, "builtin." #name "f", "builtin." #name)
CPU_DEVICE_UNARY_AS(fabs, "abs.f32", "abs.f64")
CPU_DEVICE_UNARY_AS(sqrt, "sqrt.rn.f32", "sqrt.rn.f64")
CPU_DEVICE_UNARY_AS(floor, "cvt.rmi.f32.f32", "cvt.rmi.f64.f64")
CPU_DEVICE_UNARY_AS(ceil, "cvt.rpi.f32.f32", "cvt.rpi.f64.f64")
CPU_DEVICE_UNARY_AS(trunc, "cvt.rzi.f32.f32", "cvt.rzi.f64.f64")
CPU_DEVICE_UNARY_AS(rint, "cvt.rni.f32.f32", "cvt.rni.f64.f64")
CPU_DEVICE_UNARY_AS(nearbyint, "cvt.rni.f32.f32", "cvt.rni.f64.f64")
CPU_DEVICE_UNARY(acos)
CPU_DEVICE_UNARY(acosh)
CPU_DEVICE_UNARY(asin)
CPU_DEVICE_UNARY(asinh)
CPU_DEVICE_UNARY(atan)
CPU_DEVICE_UNARY(atanh)
CPU_DEVICE_UNARY(cbrt)
CPU_DEVICE_UNARY_AS(cos, CPU_DEVICE_MAYBE_FAST(cos), "builtin.cos")
CPU_DEVICE_UNARY(cosh)
CPU_DEVICE_UNARY(erf)
CPU_DEVICE_UNARY(erfc)
CPU_DEVICE_UNARY_AS(exp, CPU_DEVICE_MAYBE_FAST(exp), "builtin.exp")
CPU_DEVICE_UNARY(exp2)
CPU_DEVICE_UNARY(expm1)
CPU_DEVICE_UNARY(lgamma)
CPU_DEVICE_UNARY_AS(log, CPU_DEVICE_MAYBE_FAST(log), "builtin.log")
CPU_DEVICE_UNARY_AS(log10, CPU_DEVICE_MAYBE_FAST(log10), "builtin.log10")
CPU_DEVICE_UNARY(log1p)
CPU_DEVICE_UNARY(log2)
CPU_DEVICE_UNARY(logb)
CPU_DEVICE_UNARY(round)
CPU_DEVICE_UNARY_AS(sin, CPU_DEVICE_MAYBE_FAST(sin), "builtin.sin")
CPU_DEVICE_UNARY(sinh)
CPU_DEVICE_UNARY_AS(tan, CPU_DEVICE_MAYBE_FAST(tan), "builtin.tan")
CPU_DEVICE_UNARY(tanh)
CPU_DEVICE_UNARY(tgamma)
#undef CPU_DEVICE_UNARY
#undef CPU_DEVICE_UNARY_AS

#define CPU_DEVICE_TO_INTEGER(name, R, for_float, for_double) \
  CPU_DEVICE_PTX1(name##f, for_float, R, f32)                 \
  CPU_DEVICE_PTX1(name, for_float, R, f32)                    \
  CPU_DEVICE_PTX1(name, for_double, R, f64)                   \
  CPU_DEVICE_PROMOTING1(CPU_DEVICE_TYPE_##R, name)            \
  CPU_DEVICE_IN_STD(name)
CPU_DEVICE_TO_INTEGER(lrint, long, "cvt.rni.s64.f32", "cvt.rni.s64.f64")
CPU_DEVICE_TO_INTEGER(llrint, s64, "cvt.rni.s64.f32", "cvt.rni.s64.f64")
CPU_DEVICE_TO_INTEGER(lround, long, "builtin.llroundf", "builtin.llround")
CPU_DEVICE_TO_INTEGER(llround, s64, "builtin.llroundf", "builtin.llround")
CPU_DEVICE_TO_INTEGER(ilogb, s32, "builtin.ilogbf", "builtin.ilogb")
#undef CPU_DEVICE_TO_INTEGER

#define CPU_DEVICE_BINARY_AS(name, for_float, for_double) \
  CPU_DEVICE_PTX2(name##f, for_float, f32, f32, f32)      \
  CPU_DEVICE_PTX2(name, for_float, f32, f32, f32)         \
  CPU_DEVICE_PTX2(name, for_double, f64, f64, f64)        \
  CPU_DEVICE_PROMOTING2(name)                             \
  CPU_DEVICE_IN_STD(name)
#define CPU_DEVICE_BINARY(name) CPU_DEVICE_BINARY_AS(name, "builtin." #name "f", "builtin." #name)
CPU_DEVICE_BINARY_AS(fmin, "min.f32", "min.f64")
CPU_DEVICE_BINARY_AS(fmax, "max.f32", "max.f64")
CPU_DEVICE_BINARY(atan2)
CPU_DEVICE_BINARY(fdim)
CPU_DEVICE_BINARY(fmod)
CPU_DEVICE_BINARY(hypot)
CPU_DEVICE_BINARY(nextafter)
CPU_DEVICE_BINARY(remainder)
#undef CPU_DEVICE_BINARY
#undef CPU_DEVICE_BINARY_AS

// pow alone takes any two numbers, and is then worked out in double.
CPU_DEVICE_PTX2(powf, CPU_DEVICE_MAYBE_FAST(pow), f32, f32, f32)
CPU_DEVICE_PTX2(pow, CPU_DEVICE_MAYBE_FAST(pow), f32, f32, f32)
CPU_DEVICE_PTX2(pow, "builtin.pow", f64, f64, f64)
template <typename X, typename Y, cpu_device::detail::IfNumbers<X, Y> = 0>
CPU_DEVICE_INLINE double pow(X x, Y y) {
  return pow(static_cast<double>(x), static_cast<double>(y));
}
CPU_DEVICE_IN_STD(pow)

CPU_DEVICE_PTX3(fmaf, "fma.rn.f32", f32, f32, f32, f32)
CPU_DEVICE_PTX3(fma, "fma.rn.f32", f32, f32, f32, f32)
CPU_DEVICE_PTX3(fma, "fma.rn.f64", f64, f64, f64, f64)
CPU_DEVICE_PROMOTING3(fma)
CPU_DEVICE_IN_STD(fma)

// `f` is what ends the function's name, and `ending` what ends its opcode.
#define CPU_DEVICE_OTHERS(T, R, f, ending)                                               \
  CPU_DEVICE_PTX2(ldexp##f, "builtin.ldexp" ending, R, R, s32)                           \
  CPU_DEVICE_PTX2(scalbn##f, "builtin.ldexp" ending, R, R, s32)                          \
  CPU_DEVICE_PTX2(scalbln##f, "builtin.scalbln" ending, R, R, long)                      \
  CPU_DEVICE_INLINE T copysign##f(T x, T y) {                                            \
    CPU_DEVICE_RETURN(R, "copysign." #R " %0, %2, %1;", CPU_DEVICE_REGISTER_##R(x),      \
                      CPU_DEVICE_REGISTER_##R(y));                                       \
  }                                                                                      \
  CPU_DEVICE_INLINE T frexp##f(T x, int* exponent) {                                     \
    asm("builtin.frexp_exponent" ending " %0, %1;"                                       \
        : "=r"(*exponent)                                                                \
        : CPU_DEVICE_REGISTER_##R(x));                                                   \
    CPU_DEVICE_RETURN(R, "builtin.frexp" ending " %0, %1;", CPU_DEVICE_REGISTER_##R(x)); \
  }                                                                                      \
  CPU_DEVICE_INLINE T modf##f(T x, T* whole) {                                           \
    *whole = trunc(x);                                                                   \
    CPU_DEVICE_RETURN(R, "builtin.modf" ending " %0, %1;", CPU_DEVICE_REGISTER_##R(x));  \
  }                                                                                      \
  CPU_DEVICE_INLINE T remquo##f(T x, T y, int* quotient) {                               \
    asm("builtin.remquo_quotient" ending " %0, %1, %2;"                                  \
        : "=r"(*quotient)                                                                \
        : CPU_DEVICE_REGISTER_##R(x), CPU_DEVICE_REGISTER_##R(y));                       \
    return remainder(x, y);                                                              \
  }
CPU_DEVICE_OTHERS(float, f32, f, "f")
CPU_DEVICE_OTHERS(float, f32, , "f")
CPU_DEVICE_OTHERS(double, f64, , "")
#undef CPU_DEVICE_OTHERS
CPU_DEVICE_PROMOTING2(copysign)
CPU_DEVICE_PROMOTING_FIRST(ldexp, int)
CPU_DEVICE_PROMOTING_FIRST(scalbn, int)
CPU_DEVICE_PROMOTING_FIRST(scalbln, long)
CPU_DEVICE_PROMOTING_FIRST(frexp, int*)

// The first is a template so that a program's own takes precedence, as it does under nvcc.
template <int = 0>
CPU_DEVICE_INLINE int abs(int x) {
  CPU_DEVICE_RETURN(s32, "abs.s32 %0, %1;", "r"(x));
}
CPU_DEVICE_INLINE long double abs(long double x) { return x < 0 ? -x : x; }
CPU_DEVICE_PTX1(abs, "abs.s64", long, long)
CPU_DEVICE_PTX1(abs, "abs.s64", s64, s64)
CPU_DEVICE_PTX1(abs, "abs.f32", f32, f32)
CPU_DEVICE_PTX1(abs, "abs.f64", f64, f64)
CPU_DEVICE_PTX1(labs, "abs.s64", long, long)
CPU_DEVICE_PTX1(llabs, "abs.s64", s64, s64)

CPU_DEVICE_INLINE float nanf(const char*) { return __builtin_nanf(""); }
CPU_DEVICE_INLINE double nan(const char*) { return __builtin_nan(""); }

#define CPU_DEVICE_CLASSIFICATION(name, internal)                       \
  CPU_DEVICE_INLINE bool name(float x) { return __builtin_##name(x); }  \
  CPU_DEVICE_INLINE bool name(double x) { return __builtin_##name(x); } \
  CPU_DEVICE_INLINE int internal##f(float x) { return name(x); }        \
  CPU_DEVICE_INLINE int internal(double x) { return name(x); }          \
  CPU_DEVICE_PROMOTING1(bool, name)                                     \
  CPU_DEVICE_IN_STD(name)
CPU_DEVICE_CLASSIFICATION(isfinite, __finite)
CPU_DEVICE_CLASSIFICATION(isinf, __isinf)
CPU_DEVICE_CLASSIFICATION(isnan, __isnan)
CPU_DEVICE_CLASSIFICATION(signbit, __signbit)
#undef CPU_DEVICE_CLASSIFICATION

namespace std {
using ::abs;
using ::copysign;
using ::frexp;
using ::ldexp;
using ::modf;
using ::remquo;
using ::scalbln;
using ::scalbn;
}  // namespace std

#undef CPU_DEVICE_IN_STD
#undef CPU_DEVICE_PROMOTING_FIRST
#undef CPU_DEVICE_PROMOTING3
#undef CPU_DEVICE_PROMOTING2
#undef CPU_DEVICE_PROMOTING1
#undef CPU_DEVICE_PROMOTED
