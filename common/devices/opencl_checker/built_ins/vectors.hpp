// OpenCL C's types, and how a function of numbers becomes a function of vectors.
#pragma once

#include "interface.hpp"

namespace opencl {

using schar = signed char;
using uchar = unsigned char;
using ushort = unsigned short;
using uint = unsigned;
using ulong = unsigned long;

template <typename T, int N>
using Vector = T __attribute__((ext_vector_type(N)));

template <typename T>
struct Shape {
  using Lane = T;
  static constexpr int lanes = 1;
};
template <typename T, int N>
struct Shape<Vector<T, N>> {
  using Lane = T;
  static constexpr int lanes = N;
};
template <typename T>
using LaneOf = typename Shape<T>::Lane;
template <typename T>
constexpr int lanes_of = Shape<T>::lanes;

template <bool Condition, typename A, typename B>
struct Choice {
  using Type = A;
};
template <typename A, typename B>
struct Choice<false, A, B> {
  using Type = B;
};
template <bool Condition, typename A, typename B>
using Choose = typename Choice<Condition, A, B>::Type;

template <typename T, int N>
using VectorOrNumber = Choose<N == 1, T, Vector<T, N == 1 ? 2 : N>>;

template <typename T>
using Signed =
    Choose<sizeof(T) == 1, schar, Choose<sizeof(T) == 2, short, Choose<sizeof(T) == 4, int, long>>>;
template <typename T>
using Unsigned = Choose<sizeof(T) == 1, uchar,
                        Choose<sizeof(T) == 2, ushort, Choose<sizeof(T) == 4, uint, ulong>>>;

template <typename T>
constexpr bool is_real = __is_floating_point(T);
template <typename T>
constexpr bool is_signed = T(-1) < T(0);
template <typename T>
constexpr int bits_in = 8 * sizeof(T);
template <typename T>
constexpr T greatest = T(Unsigned<T>(-1) >> is_signed<T>);
template <typename T>
constexpr T least = T(~greatest<T>);

template <typename To, typename From>
To as(From value) {
  return __builtin_bit_cast(To, value);
}

// A number stands for the same value in each lane.
template <typename T>
LaneOf<T> lane(T value, int index) {
  if constexpr (lanes_of<T> == 1) {
    return value;
  } else {
    return value[index];
  }
}

// The vector whose lanes are value_at(0), value_at(1) and so on.
template <int N, typename ValueAt>
auto make(ValueAt value_at) {
  if constexpr (N == 1) {
    return value_at(0);
  } else {
    Vector<decltype(value_at(0)), N> result{};
#pragma unroll
    for (int i = 0; i < N; ++i) result[i] = value_at(i);
    return result;
  }
}

template <typename Function, typename... Operands>
auto each(Function function, Operands... operands) {
  constexpr int lanes = [] {
    int most = 1;
    ((most = lanes_of<Operands> > most ? lanes_of<Operands> : most), ...);
    return most;
  }();
  return make<lanes>([=](int i) { return function(lane(operands, i)...); });
}

inline Vector<uint, 4> serve(Service service, ulong a = 0, ulong b = 0, ulong c = 0, ulong d = 0,
                             ulong e = 0, ulong f = 0, ulong g = 0, ulong h = 0, ulong i = 0,
                             ulong j = 0) {
  uint x, y, z, w;
  asm volatile("builtin.service {%0,%1,%2,%3}, %4, %5, %6, %7, %8, %9, %10, %11, %12, %13, %14;"
               : "=r"(x), "=r"(y), "=r"(z), "=r"(w)
               : "l"(ulong(service)), "l"(a), "l"(b), "l"(c), "l"(d), "l"(e), "l"(f), "l"(g),
                 "l"(h), "l"(i), "l"(j));
  return {x, y, z, w};
}

}  // namespace opencl

// Each defines a function for numbers and vectors from an expression in the numbers x, y and z. T
// is the type of x, and of the result.
#define OPENCL_UNARY(name, ...)                                       \
  template <typename X>                                               \
  auto name(X xs) {                                                   \
    using T = LaneOf<X>;                                              \
    return each([](T x) { return static_cast<T>(__VA_ARGS__); }, xs); \
  }
#define OPENCL_BINARY(name, ...)                                                  \
  template <typename X, typename Y>                                               \
  auto name(X xs, Y ys) {                                                         \
    using T = LaneOf<X>;                                                          \
    return each([](T x, auto y) { return static_cast<T>(__VA_ARGS__); }, xs, ys); \
  }
#define OPENCL_TERNARY(name, ...)                                                             \
  template <typename X, typename Y, typename Z>                                               \
  auto name(X xs, Y ys, Z zs) {                                                               \
    using T = LaneOf<X>;                                                                      \
    return each([](T x, auto y, auto z) { return static_cast<T>(__VA_ARGS__); }, xs, ys, zs); \
  }
