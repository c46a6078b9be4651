// The maths, common and geometric functions. Those named native_... and half_... are the same.
#pragma once

#include "vectors.hpp"

// Each is one instruction of the CPU device, for floats and for doubles.
#define OPENCL_INSTRUCTION1(name, for_float, for_double) \
  inline float one_##name(float x) {                     \
    asm(for_float " %0, %1;" : "=f"(x) : "f"(x));        \
    return x;                                            \
  }                                                      \
  inline double one_##name(double x) {                   \
    asm(for_double " %0, %1;" : "=d"(x) : "d"(x));       \
    return x;                                            \
  }                                                      \
  OPENCL_UNARY(name, one_##name(x))
#define OPENCL_INSTRUCTION2(name, for_float, for_double)       \
  inline float one_##name(float x, float y) {                  \
    asm(for_float " %0, %1, %2;" : "=f"(x) : "f"(x), "f"(y));  \
    return x;                                                  \
  }                                                            \
  inline double one_##name(double x, double y) {               \
    asm(for_double " %0, %1, %2;" : "=d"(x) : "d"(x), "d"(y)); \
    return x;                                                  \
  }                                                            \
  OPENCL_BINARY(name, one_##name(x, y))
#define OPENCL_LIBRARY1(name) OPENCL_INSTRUCTION1(name, "builtin." #name "f", "builtin." #name)
#define OPENCL_LIBRARY2(name) OPENCL_INSTRUCTION2(name, "builtin." #name "f", "builtin." #name)

namespace opencl {

OPENCL_INSTRUCTION1(fabs, "abs.f32", "abs.f64")
OPENCL_INSTRUCTION1(sqrt, "sqrt.rn.f32", "sqrt.rn.f64")
OPENCL_INSTRUCTION1(floor, "cvt.rmi.f32.f32", "cvt.rmi.f64.f64")
OPENCL_INSTRUCTION1(ceil, "cvt.rpi.f32.f32", "cvt.rpi.f64.f64")
OPENCL_INSTRUCTION1(trunc, "cvt.rzi.f32.f32", "cvt.rzi.f64.f64")
OPENCL_INSTRUCTION1(rint, "cvt.rni.f32.f32", "cvt.rni.f64.f64")
OPENCL_INSTRUCTION2(fmin, "min.f32", "min.f64")
OPENCL_INSTRUCTION2(fmax, "max.f32", "max.f64")
OPENCL_LIBRARY1(acos)
OPENCL_LIBRARY1(acosh)
OPENCL_LIBRARY1(asin)
OPENCL_LIBRARY1(asinh)
OPENCL_LIBRARY1(atan)
OPENCL_LIBRARY1(atanh)
OPENCL_LIBRARY1(cbrt)
OPENCL_LIBRARY1(cos)
OPENCL_LIBRARY1(cosh)
OPENCL_LIBRARY1(cospi)
OPENCL_LIBRARY1(erf)
OPENCL_LIBRARY1(erfc)
OPENCL_LIBRARY1(exp)
OPENCL_LIBRARY1(exp10)
OPENCL_LIBRARY1(exp2)
OPENCL_LIBRARY1(expm1)
OPENCL_LIBRARY1(frexp)
OPENCL_LIBRARY1(lgamma)
OPENCL_LIBRARY1(log)
OPENCL_LIBRARY1(log10)
OPENCL_LIBRARY1(log1p)
OPENCL_LIBRARY1(log2)
OPENCL_LIBRARY1(logb)
OPENCL_LIBRARY1(modf)
OPENCL_LIBRARY1(round)
OPENCL_LIBRARY1(rsqrt)
OPENCL_LIBRARY1(sin)
OPENCL_LIBRARY1(sinh)
OPENCL_LIBRARY1(sinpi)
OPENCL_LIBRARY1(tan)
OPENCL_LIBRARY1(tanh)
OPENCL_LIBRARY1(tgamma)
OPENCL_LIBRARY2(atan2)
OPENCL_LIBRARY2(fdim)
OPENCL_LIBRARY2(fmod)
OPENCL_LIBRARY2(hypot)
OPENCL_LIBRARY2(nextafter)
OPENCL_LIBRARY2(pow)
OPENCL_LIBRARY2(remainder)

constexpr double pi = 3.14159265358979323846;
constexpr double not_a_number = __builtin_nan("");

inline double scaled(double x, int exponent) {
  asm("builtin.ldexp %0, %1, %2;" : "=d"(x) : "d"(x), "r"(exponent));
  return x;
}

inline int exponent_of(double x) {
  int exponent = 0;
  asm("builtin.frexp_exponent %0, %1;" : "=r"(exponent) : "d"(x));
  return exponent;
}

// Only an odd root of a negative number is real.
inline double root(double x, int degree) {
  if (degree == 0 || (x < 0 && degree % 2 == 0)) return not_a_number;
  const double size = pow(fabs(x), 1.0 / degree);
  return degree % 2 == 0 ? size : __builtin_copysign(size, x);
}

OPENCL_UNARY(acospi, acos(double(x)) / pi)
OPENCL_UNARY(asinpi, asin(double(x)) / pi)
OPENCL_UNARY(atanpi, atan(double(x)) / pi)
OPENCL_BINARY(atan2pi, atan2(double(x), double(y)) / pi)
OPENCL_UNARY(tanpi, sinpi(double(x)) / cospi(double(x)))
OPENCL_BINARY(copysign, __builtin_copysign(x, y))
OPENCL_TERNARY(fma, sizeof(T) == 4 ? __builtin_fmaf(x, y, z) : __builtin_fma(x, y, z))
OPENCL_TERNARY(mad, fma(x, y, z))
OPENCL_BINARY(ldexp, scaled(x, y))
OPENCL_BINARY(maxmag, fabs(x) > fabs(y) ? x : fabs(y) > fabs(x) ? y : fmax(x, y))
OPENCL_BINARY(minmag, fabs(x) < fabs(y) ? x : fabs(y) < fabs(x) ? y : fmin(x, y))
OPENCL_BINARY(pown, pow(double(x), double(y)))
OPENCL_BINARY(powr, x < 0 ? T(not_a_number) : pow(x, y))
OPENCL_BINARY(rootn, root(x, y))
OPENCL_BINARY(divide, x / y)
OPENCL_UNARY(recip, 1 / x)

template <typename X>
auto ilogb(X xs) {
  return each(
      [](double x) {
        return x == 0 ? least<int> : __builtin_isfinite(x) ? exponent_of(x) - 1 : greatest<int>;
      },
      xs);
}

template <typename X>
auto nan(X codes) {
  return each([](auto code) { return Choose<sizeof code == 4, float, double>(not_a_number); },
              codes);
}

// These give a second result through a pointer.

template <typename X>
X fract(X xs, X* whole) {
  using T = LaneOf<X>;
  *whole = floor(xs);
  return each(
      [](T x) {
        if (x != x) return x;
        return __builtin_isinf(x) ? copysign(T(0), x) : fmin(x - floor(x), nextafter(T(1), T(0)));
      },
      xs);
}

template <typename X>
X modf(X xs, X* whole) {
  *whole = trunc(xs);
  return modf(xs);
}

template <typename X, typename Exponents>
X frexp(X xs, Exponents* exponents) {
  *exponents = each(exponent_of, xs);
  return frexp(xs);
}

template <typename X>
X sincos(X xs, X* cosine) {
  *cosine = cos(xs);
  return sin(xs);
}

template <typename X, typename Signs>
X lgamma_r(X xs, Signs* signs) {
  *signs = each([](double x) { return x < 0 && fmod(floor(x), 2.0) != 0 ? -1 : 1; }, xs);
  return lgamma(xs);
}

// OpenCL wants the quotient's lowest seven bits.
template <typename X, typename Quotients>
X remquo(X xs, X ys, Quotients* quotients) {
  *quotients = each(
      [](double x, double y) {
        const double near = fmod(x, 128 * y);
        const double quotient = rint((near - remainder(x, y)) / y);
        return quotient == quotient ? int(quotient) % 128 : 0;
      },
      xs, ys);
  return remainder(xs, ys);
}

// The common functions. min, max and clamp take integers too.

OPENCL_BINARY(min, y < x || x != x ? y : x)
OPENCL_BINARY(max, x < y || x != x ? y : x)
OPENCL_TERNARY(clamp, min(max(x, y), z))
OPENCL_UNARY(degrees, x* T(180 / pi))
OPENCL_UNARY(radians, x* T(pi / 180))
OPENCL_TERNARY(mix, fma(y - x, z, x))
OPENCL_BINARY(step, y < x ? 0 : 1)
OPENCL_UNARY(sign, x > 0 ? 1 : x < 0 ? -1 : x == 0 ? x : 0)
OPENCL_TERNARY(smoothstep,
               [](T t) { return t * t * (3 - 2 * t); }(clamp((z - x) / (y - x), T(0), T(1))))

// The geometric functions. Those named fast_... are the same.

template <typename X>
LaneOf<X> dot(X xs, X ys) {
  LaneOf<X> sum = lane(xs, 0) * lane(ys, 0);
#pragma unroll
  for (int i = 1; i < lanes_of<X>; ++i) sum = fma(lane(xs, i), lane(ys, i), sum);
  return sum;
}

template <typename X>
X cross(X a, X b) {
  X result{};
  result.xyz = a.yzx * b.zxy - a.zxy * b.yzx;
  return result;
}

template <typename X>
LaneOf<X> length(X xs) {
  const auto wide = each([](double x) { return x; }, xs);
  return sqrt(dot(wide, wide));
}

template <typename X>
LaneOf<X> distance(X xs, X ys) {
  return length(xs - ys);
}

template <typename X>
X normalize(X xs) {
  return length(xs) == 0 ? xs : xs / length(xs);
}

}  // namespace opencl
