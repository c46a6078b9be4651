// The lane functions that run in the inner loops of image kernels, a whole warp at a time.
#include <cmath>
#include <limits>

#include "operations.hpp"

namespace cpu_device::detail::ptx {
namespace {

// clang-format off
template <typename T> T whole_below(T x) { return canonical(std::floor(x)); }
float whole_above(float x) { return canonical(std::ceil(x)); }
float whole_nearest(float x) { return canonical(std::rint(x)); }
template <typename T> T unrounded(T x) { return x; }

float clamped_to_unit(float x) { return x > 0 ? (x < 1 ? x : 1) : 0; }
float square_root(float x) { return canonical(std::sqrt(x)); }
float reciprocal(float x) { return canonical(1 / x); }
float reciprocal_root(float x) { return canonical(static_cast<float>(1 / std::sqrt(double{x}))); }
U32 ones_in(U32 x) { return __builtin_popcount(x); }
U32 leading_zeros_in(U32 x) { return x == 0 ? 32 : __builtin_clz(x); }
U32 funnelled_left(U32 low, U32 high, U32 count) { return high << count % 32 | low >> 1 >> (31 - count % 32); }
U32 funnelled_right(U32 low, U32 high, U32 count) { return low >> count % 32 | high << 1 << (31 - count % 32); }
// clang-format on

// Just under a half is added, so that the sum is not rounded up from below one.
float whole_nearest_away(float x) {
  return canonical(std::trunc(x + std::copysign(0.49999997F, x)));
}

// It stops at the ends of the range. A float's NaN becomes 0, and a double's the top bit.
template <typename Integer, typename Real, Real (*Round)(Real)>
Integer integer_of(Real x) {
  constexpr Real least = std::numeric_limits<Integer>::min();
  constexpr Real beyond = std::is_signed_v<Integer> ? 0x1p31 : 0x1p32;
  const Real whole = Round(x);
  const Real tame = whole > least ? whole : least;
  const auto result = static_cast<Integer>(tame < beyond ? tame : 0);
  const auto of_nan = static_cast<Integer>(sizeof(Real) == 8 ? 0x8000'0000 : 0);
  return std::isnan(x) ? of_nan : whole >= beyond ? std::numeric_limits<Integer>::max() : result;
}

U32 permuted(U32 low, U32 high, U32 selector) {
  U32 result = 0;
  for (int i = 0; i < 4; ++i, selector >>= 4) {
    const U32 byte = ((selector & 4) != 0 ? high : low) >> 8 * (selector & 3) & 0xFF;
    result |= ((selector & 8) != 0 ? (byte >> 7) * 0xFF : byte) << 8 * i;
  }
  return result;
}

U32 with_field(U32 field, U32 into, U32 place, U32 length) {
  const U32 mask = shifted_left<U32>(shifted_left<U32>(1, length & 0xFF) - 1, place & 0xFF);
  return (shifted_left<U32>(field, place & 0xFF) & mask) | (into & ~mask);
}

struct FrequentFunction {
  std::string_view opcode;
  Handler (*handler)();
  std::string_view source_type = "f32";
  std::size_t sources = 1;
  unsigned result_bytes = 4;
};

constexpr FrequentFunction frequent_functions[] = {
    {"cvt.rzi.u32.f32", lanewise<integer_of<U32, float, unrounded>>},
    {"cvt.rni.u32.f32", lanewise<integer_of<U32, float, whole_nearest>>},
    {"cvt.rzi.s32.f32", lanewise<integer_of<S32, float, unrounded>>},
    {"cvt.rni.s32.f32", lanewise<integer_of<S32, float, whole_nearest>>},
    {"cvt.rmi.s32.f32", lanewise<integer_of<S32, float, whole_below>>},
    {"cvt.rzi.u32.f64", lanewise<integer_of<U32, double, unrounded>>, "f64"},
    {"cvt.rzi.s32.f64", lanewise<integer_of<S32, double, unrounded>>, "f64"},
    {"cvt.rmi.f64.f64", lanewise<whole_below<double>>, "f64", 1, 8},
    {"cvt.rmi.f32.f32", lanewise<whole_below<float>>},
    {"cvt.rpi.f32.f32", lanewise<whole_above>},
    {"cvt.rni.f32.f32", lanewise<whole_nearest>},
    {"builtin.roundf", lanewise<whole_nearest_away>},
    {"cvt.sat.f32.f32", lanewise<clamped_to_unit>},
    {"sqrt.rn.f32", lanewise<square_root>},
    {"rcp.rn.f32", lanewise<reciprocal>},
    {"rsqrt.approx.f32", lanewise<reciprocal_root>},
    {"popc.b32", lanewise<ones_in>, "b32"},
    {"clz.b32", lanewise<leading_zeros_in>, "b32"},
    {"shf.l.wrap.b32", lanewise<funnelled_left>, "b32", 3},
    {"shf.r.wrap.b32", lanewise<funnelled_right>, "b32", 3},
    {"prmt.b32", lanewise<permuted>, "b32", 3},
    {"bfi.b32", lanewise<with_field>, "b32", 4},
};

}  // namespace

bool lower_frequent_function(Builder& builder, const Opcode& opcode) {
  for (const FrequentFunction& function : frequent_functions) {
    if (function.opcode != opcode.text) continue;
    if (builder.declared_bytes(builder.term(0)) != function.result_bytes) return false;
    std::vector<Operand> sources;
    for (std::size_t i = 1; i <= function.sources; ++i)
      sources.push_back(builder.source(i, function.source_type));
    builder.emit(function.handler(), {builder.destination(builder.term(0))}, sources);
    return true;
  }
  return false;
}

}  // namespace cpu_device::detail::ptx
