// The relational functions, and those that choose lanes.
#pragma once

#include "maths.hpp"

namespace opencl {

// A test gives 1 for a number, and all ones in each lane of a vector.
template <typename X>
auto truth(bool holds) {
  if constexpr (lanes_of<X> == 1) {
    return int(holds);
  } else {
    return Signed<LaneOf<X>>(holds ? -1 : 0);
  }
}

#define OPENCL_TEST(name, ...)                                                 \
  template <typename X>                                                        \
  auto name(X xs, X ys = {}) {                                                 \
    return each([](auto x, auto y) { return truth<X>(__VA_ARGS__); }, xs, ys); \
  }
OPENCL_TEST(isequal, x == y)
OPENCL_TEST(isnotequal, x != y)
OPENCL_TEST(isgreater, x > y)
OPENCL_TEST(isgreaterequal, x >= y)
OPENCL_TEST(isless, x < y)
OPENCL_TEST(islessequal, x <= y)
OPENCL_TEST(islessgreater, x<y || x> y)
OPENCL_TEST(isordered, x == x && y == y)
OPENCL_TEST(isunordered, x != x || y != y)
OPENCL_TEST(isfinite, __builtin_isfinite(x))
OPENCL_TEST(isinf, __builtin_isinf(x))
OPENCL_TEST(isnan, x != x)
OPENCL_TEST(isnormal, __builtin_isnormal(x))
OPENCL_TEST(signbit, as<Signed<decltype(x)>>(x) < 0)

template <typename X>
int any(X xs) {
  bool holds = false;
#pragma unroll
  for (int i = 0; i < lanes_of<X>; ++i) holds |= lane(xs, i) < 0;
  return holds;
}

template <typename X>
int all(X xs) {
  return !any(X(~xs));
}

OPENCL_TERNARY(bitselect, as<T>(Unsigned<T>((as<Unsigned<T>>(x) & ~as<Unsigned<T>>(z)) |
                                            (as<Unsigned<T>>(y) & as<Unsigned<T>>(z)))))

// A number counts if it is not 0, and a lane if its highest bit is set.
OPENCL_TERNARY(select, (lanes_of<X> == 1 ? z != 0 : Signed<decltype(z)>(z) < 0) ? y : x)

template <typename X>
LaneOf<X> chosen_lane(X xs, uint index) {
  LaneOf<X> chosen = xs[0];
#pragma unroll
  for (int i = 1; i < lanes_of<X>; ++i) chosen = index % lanes_of<X> == i ? xs[i] : chosen;
  return chosen;
}

template <typename X, typename Mask>
auto shuffle2(X xs, X ys, Mask mask) {
  return each(
      [=](uint i) { return (i & lanes_of<X>) == 0 ? chosen_lane(xs, i) : chosen_lane(ys, i); },
      mask);
}

template <typename X, typename Mask>
auto shuffle(X xs, Mask mask) {
  return each([=](uint i) { return chosen_lane(xs, i); }, mask);
}

}  // namespace opencl
