// The integer functions.
#pragma once

#include "vectors.hpp"

namespace opencl {

template <typename T>
T wrapping_sum(T x, T y) {
  return T(Unsigned<T>(x) + Unsigned<T>(y));
}

template <typename T>
T saturating_sum(T x, T y) {
  const T sum = wrapping_sum(x, y);
  if (y > 0 && sum < x) return greatest<T>;
  return y < 0 && sum > x ? least<T> : sum;
}

template <typename T>
T saturating_difference(T x, T y) {
  const auto difference = T(Unsigned<T>(x) - Unsigned<T>(y));
  if (y > 0 && difference > x) return least<T>;
  return y < 0 && difference < x ? greatest<T> : difference;
}

template <typename T>
T high_product(T x, T y) {
  T high = 0;
  if constexpr (sizeof(T) < 8) {
    high = (Choose<is_signed<T>, long, ulong>(x) * y) >> bits_in<T>;
  } else if constexpr (is_signed<T>) {
    asm("mul.hi.s64 %0, %1, %2;" : "=l"(high) : "l"(x), "l"(y));
  } else {
    asm("mul.hi.u64 %0, %1, %2;" : "=l"(high) : "l"(x), "l"(y));
  }
  return high;
}

// The exact result has two words. It fits if the high one only extends the low one.
template <typename T>
T saturating_multiply_add(T x, T y, T z) {
  using U = Unsigned<T>;
  const U low = U(ulong(x) * ulong(y) + ulong(z));
  const auto high = T(ulong(high_product(x, y)) + ulong(low < U(z)) - ulong(z < 0));
  if (high == (T(low) < 0 ? T(-1) : T(0))) return T(low);
  return high < 0 ? least<T> : greatest<T>;
}

template <typename T>
T rotated(T x, T count) {
  uint left = uint(count) % bits_in<T>;
  asm("" : "+r"(left));  // or clang 15 makes it a rotation that is wrong for large counts
  const ulong bits = Unsigned<T>(x);
  return T(bits << left | bits >> (bits_in<T> - left) % bits_in<T>);
}

template <typename X>
auto abs_diff(X xs, X ys) {
  using U = Unsigned<LaneOf<X>>;
  return each([](auto x, auto y) { return U(x > y ? U(x) - U(y) : U(y) - U(x)); }, xs, ys);
}
template <typename X>
auto abs(X xs) {
  return abs_diff(xs, X{});
}

template <typename X, typename Y>
auto upsample(X highs, Y lows) {
  using T = LaneOf<X>;
  using Wider = Choose<sizeof(T) == 1, short, Choose<sizeof(T) == 2, int, long>>;
  using Result = Choose<is_signed<T>, Wider, Unsigned<Wider>>;
  return each([](T high, auto low) { return Result(ulong(high) << bits_in<T> | low); }, highs,
              lows);
}

OPENCL_BINARY(add_sat, saturating_sum(x, y))
OPENCL_BINARY(sub_sat, saturating_difference(x, y))
OPENCL_BINARY(hadd, (x >> 1) + (y >> 1) + (x & y & 1))
OPENCL_BINARY(rhadd, (x >> 1) + (y >> 1) + ((x | y) & 1))
OPENCL_BINARY(mul_hi, high_product(x, y))
OPENCL_TERNARY(mad_hi, wrapping_sum(high_product(x, y), z))
OPENCL_TERNARY(mad_sat, saturating_multiply_add(x, y, z))
OPENCL_BINARY(mul24, uint(x) * uint(y))
OPENCL_TERNARY(mad24, uint(x) * uint(y) + uint(z))
OPENCL_BINARY(rotate, rotated(x, y))
OPENCL_UNARY(clz, x == 0 ? bits_in<T> : __builtin_clzl(Unsigned<T>(x)) - (64 - bits_in<T>))
OPENCL_UNARY(ctz, __builtin_popcountl(Unsigned<T>(~ulong(x) & (ulong(x) - 1))))
OPENCL_UNARY(popcount, __builtin_popcountl(Unsigned<T>(x)))

}  // namespace opencl
