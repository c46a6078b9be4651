// The 16-bit floats, for the runtime's own use: half has 5 bits of exponent, and bfloat16 has 8.
#pragma once

namespace cpu_device::detail {

// Rounds to nearest, and ties to even.
unsigned short narrow_bits(double value, int exponent_bits);
float widen_bits(unsigned short bits, int exponent_bits);

}  // namespace cpu_device::detail
