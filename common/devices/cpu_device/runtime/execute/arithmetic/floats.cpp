#include "execute/arithmetic/floats.hpp"

#include <algorithm>
#include <cmath>

namespace cpu_device::detail::arithmetic {
namespace {

// significand * 2^exponent, with a sign.
struct Scaled {
  bool negative;
  Wide significand;
  int exponent;
};

int bit_length(Wide value) {
  const auto high = static_cast<Bits>(value >> 64);
  return high != 0 ? 128 - __builtin_clzll(high) : 64 - __builtin_clzll(static_cast<Bits>(value));
}

// Whatever is shifted out leaves a trace in the lowest bit, which is all that rounding needs of it.
Wide shift_out(Wide value, int count) {
  if (count >= 128) return value != 0;
  return value >> count | ((value >> count << count) != value);
}

Scaled with_length(Scaled x, int length) {
  const int excess = bit_length(x.significand) - length;
  return {x.negative, excess > 0 ? shift_out(x.significand, excess) : x.significand << -excess,
          x.exponent + excess};
}

bool is_ordinary(double value) { return std::isfinite(value) && value != 0; }

// Of an ordinary value.
Scaled scaled(double value) {
  const Bits bits = bits_of(value);
  const auto field = static_cast<int>(bits >> 52 & 0x7FF);
  const Bits significand = bits % f64.least_normal() + (field != 0 ? f64.least_normal() : 0);
  return {value < 0, significand, std::max(field, 1) - 1075};
}

}  // namespace

double widen_small(Format format, Bits bits) {
  const Bits size = bits & (format.sign() - 1);
  const int bias = (1 << (format.exponent_bits - 1)) - 1;
  double value = as_double((size << (52 - format.fraction_bits)) + (Bits(1023 - bias) << 52));
  if (size < format.least_normal()) {
    value = static_cast<double>(size) * as_double(Bits(1024 - bias - format.fraction_bits) << 52);
  }
  if (size >= format.infinity()) value = size == format.infinity() ? INFINITY : NAN;
  return (bits & format.sign()) != 0 ? -value : value;
}

Bits round_scaled(Format format, Rounding rounding, bool negative, Wide significand, int exponent) {
  const Bits sign = negative ? format.sign() : 0;
  if (significand == 0) return sign;
  const int least_exponent = 2 - (1 << (format.exponent_bits - 1));
  const int top = std::max(exponent + bit_length(significand) - 1, least_exponent);
  // In quarters of the result's last place.
  const int excess = top - format.fraction_bits - 2 - exponent;
  const auto quarters =
      static_cast<Bits>(excess > 0 ? shift_out(significand, excess) : significand << -excess);

  Bits added = 0;
  if (rounding == Rounding::nearest) added = 1 + (quarters >> 2 & 1);
  if (rounding == Rounding::nearest_away) added = 2;
  if (rounding == (negative ? Rounding::down : Rounding::up)) added = 3;
  // The leading 1 lands in the exponent's field, as does a carry from rounding.
  const Bits field = std::min(top - least_exponent, 1 << format.exponent_bits);
  const Bits size = (field << format.fraction_bits) + ((quarters + added) >> 2);
  return sign | std::min(size, format.infinity() - (added == 0 ? 1 : 0));
}

Bits round_real(Format format, Rounding rounding, double value) {
  if (std::isnan(value)) return format.nan();
  if (!is_ordinary(value)) {
    return (std::signbit(value) ? format.sign() : 0) | (value == 0 ? 0 : format.infinity());
  }
  const Scaled x = scaled(value);
  return round_scaled(format, rounding, x.negative, x.significand, x.exponent);
}

Bits round_fused(Format format, Rounding rounding, double a, double b, double c) {
  const Bits cancelled = rounding == Rounding::down ? format.sign() : 0;
  if (!is_ordinary(a) || !is_ordinary(b)) {
    const bool cancels = a * b == 0 && c == 0 && std::signbit(a * b) != std::signbit(c);
    return cancels ? cancelled : round_real(format, rounding, a * b + c);
  }
  if (!std::isfinite(c)) return round_real(format, rounding, c);

  const Scaled x = scaled(a);
  const Scaled y = scaled(b);
  Scaled sum = with_length(
      {x.negative != y.negative, x.significand * y.significand, x.exponent + y.exponent}, 126);
  if (c != 0) {
    Scaled less = with_length(scaled(c), 126);
    if (std::pair(sum.exponent, sum.significand) < std::pair(less.exponent, less.significand)) {
      std::swap(sum, less);
    }
    const Wide aligned = shift_out(less.significand, sum.exponent - less.exponent);
    sum.significand += sum.negative == less.negative ? aligned : -aligned;
    if (sum.significand == 0) return cancelled;
  }
  return round_scaled(format, rounding, sum.negative, sum.significand, sum.exponent);
}

Bits round_quotient(Format format, Rounding rounding, double a, double b) {
  if (!is_ordinary(a) || !is_ordinary(b)) return round_real(format, rounding, a / b);
  const Scaled x = with_length(scaled(a), 120);
  const Scaled y = with_length(scaled(b), 60);
  const Wide quotient = x.significand / y.significand;
  return round_scaled(format, rounding, x.negative != y.negative,
                      quotient | (quotient * y.significand != x.significand),
                      x.exponent - y.exponent);
}

Bits round_root(Format format, Rounding rounding, double a) {
  if (!is_ordinary(a) || a < 0) return round_real(format, rounding, std::sqrt(a));
  Scaled x = with_length(scaled(a), 120);
  if (x.exponent % 2 != 0) x = with_length(x, 121);
  // One step of Newton's method never ends below the root.
  Wide root = static_cast<Bits>(std::sqrt(static_cast<double>(x.significand)));
  root = (root + x.significand / root) / 2;
  while (root * root > x.significand) --root;
  return round_scaled(format, rounding, false, root | (root * root != x.significand),
                      x.exponent / 2);
}

double round_to_integer(Rounding rounding, double value) {
  if (!(std::abs(value) < 0x1p52)) return value;
  const auto whole = static_cast<std::int64_t>(std::abs(value));
  const double rest = std::abs(value) - static_cast<double>(whole);
  bool away = rest > 0 && rounding == (value < 0 ? Rounding::down : Rounding::up);
  if (rounding == Rounding::nearest) away = rest > 0.5 || (rest == 0.5 && whole % 2 != 0);
  if (rounding == Rounding::nearest_away) away = rest >= 0.5;
  return std::copysign(static_cast<double>(whole + away), value);
}

}  // namespace cpu_device::detail::arithmetic
