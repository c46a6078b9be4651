// Between float and the narrow integers. A GPU's conversion instructions run at an eighth of the
// rate of its additions, so these use the float 2^23, whose last bit has the value 1.
#pragma once

#include <cuda_runtime.h>

#include <cstdint>
#include <type_traits>

namespace dmem::detail {

constexpr float two_to_23 = 8388608.0f;

template <typename T>
constexpr bool is_narrow = std::is_same_v<T, std::uint8_t> || std::is_same_v<T, std::uint16_t>;

template <typename T>
__device__ float to_float(T sample) {
  if constexpr (is_narrow<T>) {
    constexpr unsigned selector =
        sizeof(T) == 1 ? 0x7650 : 0x7610;  // the sample, in 2^23's low bytes
    return __uint_as_float(__byte_perm(sample, __float_as_uint(two_to_23), selector)) - two_to_23;
  } else {
    return static_cast<float>(sample);
  }
}

// The nearest value that T has. Halves go to the even neighbour, and NaN becomes the integer 0.
template <typename T, typename Value>
__device__ T saturate(Value value) {
  if constexpr (std::is_same_v<T, Value> || std::is_floating_point_v<T>) {
    return static_cast<T>(value);
  } else {
    static_assert(is_narrow<T>, "for this sample type, the function must return the type itself");
    constexpr float highest = (1 << 8 * sizeof(T)) - 1;
    const float inside = fminf(fmaxf(to_float(value), 0.0f), highest);
    return static_cast<T>(__float_as_uint(inside + two_to_23));
  }
}

}  // namespace dmem::detail
