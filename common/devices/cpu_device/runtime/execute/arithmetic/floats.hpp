// Binary floats of any size, with each of IEEE 754's roundings. Every one of them fits in a double.
#pragma once

#include <cstring>

#include "execute/lane_functions.hpp"

namespace cpu_device::detail::arithmetic {

__extension__ using Wide = unsigned __int128;
__extension__ using SignedWide = __int128;

enum class Rounding { nearest, toward_zero, down, up, nearest_away };

struct Format {
  int exponent_bits;
  int fraction_bits;

  constexpr bool operator==(Format other) const {
    return exponent_bits == other.exponent_bits && fraction_bits == other.fraction_bits;
  }
  constexpr int bits() const { return 1 + exponent_bits + fraction_bits; }
  constexpr Bits sign() const { return Bits{1} << (bits() - 1); }
  constexpr Bits least_normal() const { return Bits{1} << fraction_bits; }
  constexpr Bits infinity() const { return sign() - least_normal(); }
  constexpr Bits one() const { return (infinity() >> 1) & infinity(); }
  // What a GPU makes of an invalid operation.
  constexpr Bits nan() const { return bits() == 64 ? 0xFFF8000000000000 : sign() - 1; }
  constexpr bool is_nan(Bits value) const { return (value & (sign() - 1)) > infinity(); }
};

constexpr Format f16{5, 10};
constexpr Format bf16{8, 7};
constexpr Format tf32{8, 10};
constexpr Format f32{8, 23};
constexpr Format f64{11, 52};

inline double as_double(Bits bits) {
  double value;
  std::memcpy(&value, &bits, sizeof value);
  return value;
}
inline float as_float(Bits bits) {
  const auto low = static_cast<std::uint32_t>(bits);
  float value;
  std::memcpy(&value, &low, sizeof value);
  return value;
}
inline Bits bits_of(double value) {
  Bits bits;
  std::memcpy(&bits, &value, sizeof bits);
  return bits;
}
inline Bits bits_of(float value) {
  std::uint32_t bits;
  std::memcpy(&bits, &value, sizeof bits);
  return bits;
}

double widen_small(Format format, Bits bits);
inline double widen(Format format, Bits bits) {
  if (format.bits() == 32) return as_float(bits);
  return format.bits() == 64 ? as_double(bits) : widen_small(format, bits);
}

// Each rounds an exact result once. A NaN comes out as format.nan().
Bits round_scaled(Format format, Rounding rounding, bool negative, Wide significand, int exponent);
Bits round_real(Format format, Rounding rounding, double value);
Bits round_fused(Format format, Rounding rounding, double a, double b, double c);
Bits round_quotient(Format format, Rounding rounding, double a, double b);
Bits round_root(Format format, Rounding rounding, double a);

inline Bits round_nearest(Format format, double value) {
  if (format.bits() < 32 || __builtin_isnan(value))
    return round_real(format, Rounding::nearest, value);
  return format.bits() == 32 ? bits_of(static_cast<float>(value)) : bits_of(value);
}

double round_to_integer(Rounding rounding, double value);

}  // namespace cpu_device::detail::arithmetic
