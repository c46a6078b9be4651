#include <cpu_device/detail/narrow.hpp>

#include "execute/arithmetic/floats.hpp"

namespace cpu_device::detail {

unsigned short narrow_bits(double value, int exponent_bits) {
  return arithmetic::round_nearest({exponent_bits, 15 - exponent_bits}, value);
}

float widen_bits(unsigned short bits, int exponent_bits) {
  return arithmetic::widen({exponent_bits, 15 - exponent_bits}, bits);
}

}  // namespace cpu_device::detail
