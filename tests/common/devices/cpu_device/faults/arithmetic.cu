// Arithmetic that C++ leaves undefined, and the values at the edge of what it defines.
#include <cuda_fp16.h>

#include <climits>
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

template <typename T>
__global__ void remainder_of(T* out, T a, T b) {
  // zero_modulus finds undefined-arithmetic: division of an integer by zero
  // least_modulo_minus_one finds undefined-arithmetic: overflow in a division
  *out = a % b;
}
CASE(zero_modulus) { remainder_of<long><<<1, 1>>>(Numbers<long>(1), 7, faulty ? 0 : -1); }
CASE(least_modulo_minus_one) {
  remainder_of<<<1, 1>>>(+Numbers<int>(1), faulty ? INT_MIN : INT_MIN + 1, -1);
  remainder_of<<<1, 1>>>(+Numbers<unsigned>(1), 1U << 31, ~0U);
}

// The compiler can see each of these mistakes, and would leave no instruction for them.
template <int Bits, int Divisor, int Level>
__global__ void fold_constants(int* out) {
  // constant_shift finds undefined-arithmetic: shift by too many bits
  out[0] = 1 << Bits;
  // constant_divisor finds undefined-arithmetic: division of an integer by zero
  out[1] = 100 / Divisor;
  // constant_cast finds undefined-arithmetic: cast of a float that the integer type cannot hold
  out[2] = static_cast<std::uint8_t>(1.0f * Level);
}
template <int Bits, int Divisor, int Level>
void launch_fold(bool faulty) {
  (faulty ? fold_constants<Bits, Divisor, Level>
          : fold_constants<31, 1, 255>)<<<1, 1>>>(Numbers<int>(3));
}
CASE(constant_shift) { launch_fold<32, 1, 255>(faulty); }
CASE(constant_divisor) { launch_fold<31, 0, 255>(faulty); }
CASE(constant_cast) { launch_fold<31, 1, 256>(faulty); }

__global__ void mean_of_none(int* out, bool counts) {
  int count = 0;
  // variable_that_is_zero finds undefined-arithmetic: division of an integer by zero
  if (!counts) *out /= count;
}
CASE(variable_that_is_zero) { mean_of_none<<<1, 1>>>(Numbers<int>(1), !faulty); }

// CUDA defines the conversions of a half, which stop at the ends of the range.
__global__ void cast_half(std::uint8_t* out, float value) {
  out[0] = static_cast<std::uint8_t>(__float2half(300.0f));
  // from_half finds undefined-arithmetic: cast of a float that the integer type cannot hold
  out[1] = static_cast<std::uint8_t>(__half2float(__float2half(value)));
}
CASE(from_half) { cast_half<<<1, 1>>>(Numbers<std::uint8_t>(2), faulty ? 256 : 255); }

template <typename T>
__global__ void low_bits(T* out, int first) {
  // mask_of_all_lanes finds undefined-arithmetic: shift by too many bits
  // mask_of_64_bits finds undefined-arithmetic: shift by too many bits
  // negative_shift finds undefined-arithmetic: shift by a negative amount
  out[threadIdx.x] = (T{1} << (first + static_cast<int>(threadIdx.x))) - 1;
}
CASE(mask_of_all_lanes) { low_bits<<<1, 32>>>(+Numbers<unsigned>(32), faulty ? 1 : 0); }
CASE(mask_of_64_bits) { low_bits<<<1, 32>>>(+Numbers<std::uint64_t>(32), faulty ? 33 : 32); }
CASE(negative_shift) { low_bits<<<1, 32>>>(+Numbers<unsigned>(32), faulty ? -1 : 0); }

__global__ void guard_shifts(unsigned* out) {
  const unsigned n = 2 * threadIdx.x;
  unsigned bits = n < 32 ? (1U << n) - 1 : ~0U;
  if (n < 32 && (bits >> n) == 0) bits = bits << (n & 31) | bits >> (-n & 31);
  out[threadIdx.x] = bits + (static_cast<std::uint8_t>(n) << 24 >> n % 32);
}
CASE(lanes_that_skip_the_shift) { guard_shifts<<<1, 32>>>(Numbers<unsigned>(32)); }
