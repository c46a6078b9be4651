// Conversions of half and bfloat16.
#include <algorithm>
#include <cmath>
#include <cpu_device/detail/narrow.hpp>

namespace cpu_device::detail {

unsigned short narrow_bits(double value, int exponent_bits) {
  if (std::isnan(value)) return 0x7FFF;
  const int fraction_bits = 15 - exponent_bits;
  const int lowest_exponent = 2 - (1 << (exponent_bits - 1));
  const int infinity = ((1 << exponent_bits) - 1) << fraction_bits;
  const double size = std::min(std::abs(value), 1e39);
  const int exponent = std::max(std::ilogb(size), lowest_exponent);
  // The leading 1 of `steps` lands in the exponent's field, as does a carry from rounding.
  const int steps = static_cast<int>(std::rint(std::ldexp(size, fraction_bits - exponent)));
  const int bits = std::min(((exponent - lowest_exponent) << fraction_bits) + steps, infinity);
  return bits | (std::signbit(value) ? 0x8000 : 0);
}

float widen_bits(unsigned short bits, int exponent_bits) {
  const int fraction_bits = 15 - exponent_bits;
  const int field = (bits & 0x7FFF) >> fraction_bits;
  const int fraction = bits & ((1 << fraction_bits) - 1);
  const int steps = fraction + (field == 0 ? 0 : 1 << fraction_bits);
  const int exponent = std::max(field, 1) + 1 - (1 << (exponent_bits - 1));
  float size = std::ldexp(static_cast<float>(steps), exponent - fraction_bits);
  if (field == (1 << exponent_bits) - 1) size = fraction == 0 ? INFINITY : NAN;
  return (bits & 0x8000) != 0 ? -size : size;
}

}  // namespace cpu_device::detail
