// Arithmetic that C++ leaves undefined, and the values at the edge of what it defines.
#include <cstdint>

#include "twins.hpp"

template <typename Integer, typename Real>
__global__ void cast(Integer* out, Real value) {
  // above_a_byte finds undefined-arithmetic: cast of a float that the integer type cannot hold
  // below_a_byte finds undefined-arithmetic: cast of a float that the integer type cannot hold
  // below_a_short finds undefined-arithmetic: cast of a float that the integer type cannot hold
  // above_an_int finds undefined-arithmetic: cast of a float that the integer type cannot hold
  // not_a_number finds undefined-arithmetic: cast of a float that the integer type cannot hold
  *out = static_cast<Integer>(value);
}
template <typename Integer, typename Real>
void launch_cast(Real value) {
  cast<Integer><<<1, 1>>>(Numbers<Integer>(1), value);
}
CASE(above_a_byte) { launch_cast<std::uint8_t>(faulty ? 256.0f : 255.9f); }
CASE(below_a_byte) { launch_cast<std::uint8_t>(faulty ? -1.0f : -0.9f); }
CASE(below_a_short) { launch_cast<std::int16_t>(faulty ? -32769.0 : -32768.9); }
CASE(above_an_int) { launch_cast<int>(faulty ? 2147483648.0f : -2147483648.0f); }
CASE(not_a_number) { launch_cast<long long>(faulty ? NAN : 9e18f); }

__global__ void cast_if_it_fits(std::uint8_t* out) {
  const float value = 10.0f * static_cast<float>(threadIdx.x);
  out[threadIdx.x] = value < 255 ? static_cast<std::uint8_t>(value) : 255;
}
CASE(lanes_that_skip_the_cast) { cast_if_it_fits<<<1, 32>>>(Numbers<std::uint8_t>(32)); }

__global__ void share_out(unsigned* out, unsigned first) {
  // zero_divisor finds undefined-arithmetic: division of an integer by zero
  if (threadIdx.x >= first) out[threadIdx.x] = 100 / threadIdx.x;
}
CASE(zero_divisor) { share_out<<<1, 32>>>(Numbers<unsigned>(32), faulty ? 0 : 1); }
