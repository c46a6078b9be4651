// Between float and the narrow integers. A GPU's conversion instructions run at an eighth of the
// rate of its additions, so these use the float 2^23, whose last bit has the value 1.
#pragma once

#include <cuda_runtime.h>

#include <cstdint>
#include <dmem/detail/run.hpp>
#include <type_traits>

namespace dmem::detail {

constexpr float two_to_23 = 8388608.0f;

template <typename T>
constexpr bool is_narrow = std::is_same_v<T, std::uint8_t> || std::is_same_v<T, std::uint16_t>;

template <typename T>
__device__ float to_float(T sample) {
  if constexpr (is_narrow<T>) {
    return __uint_as_float(__float_as_uint(two_to_23) | sample) - two_to_23;
  } else {
    return static_cast<float>(sample);
  }
}

// One sample of a run. A narrow one goes straight from its word into the low bytes of 2^23.
template <typename T, int N>
__device__ float to_float(const Run<T, N>& run, int i) {
  if constexpr (is_narrow<T>) {
    const unsigned selector = sizeof(T) == 1 ? 0x3214 + i % 4 : 0x3254 + 0x22 * (i % 2);
    const unsigned word = run.words[i / Run<T, N>::in_word];
    return __uint_as_float(__byte_perm(__float_as_uint(two_to_23), word, selector)) - two_to_23;
  } else {
    return static_cast<float>(run[i]);
  }
}

// As saturate(), for Run::set, which needs no instruction to clear the bits above a narrow sample.
template <typename T, typename Value>
__device__ auto saturate_in_word(Value value) {
  if constexpr (std::is_same_v<T, Value> || std::is_floating_point_v<T>) {
    return static_cast<T>(value);
  } else {
    static_assert(is_narrow<T>, "for this sample type, the function must return the type itself");
    constexpr float highest = (1 << 8 * sizeof(T)) - 1;
    return __float_as_uint(fminf(fmaxf(to_float(value), 0.0f), highest) + two_to_23);
  }
}

// The nearest value that T has. Halves go to the even neighbour, and NaN becomes the integer 0.
template <typename T, typename Value>
__device__ T saturate(Value value) {
  return static_cast<T>(saturate_in_word<T>(value));
}

}  // namespace dmem::detail
