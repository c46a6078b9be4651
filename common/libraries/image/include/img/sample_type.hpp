// The kinds of number that a picture's samples can be.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>
#include <type_traits>

namespace img {

enum class SampleType { uint8, int8, uint16, int16, uint32, int32, float32, float64 };

inline constexpr SampleType sample_types[] = {
    SampleType::uint8,  SampleType::int8,  SampleType::uint16,  SampleType::int16,
    SampleType::uint32, SampleType::int32, SampleType::float32, SampleType::float64};

template <typename T>
inline constexpr bool is_sample = std::is_same_v<T, float> || std::is_same_v<T, double> ||
                                  (std::is_integral_v<T> && !std::is_same_v<T, bool> &&
                                   sizeof(T) <= 4);

template <typename T>
constexpr SampleType sample_type_of() {
  static_assert(is_sample<T>, "files hold 8, 16 and 32-bit integers, float and double");
  constexpr bool sign = std::is_signed_v<T>;
  if (std::is_same_v<T, float>) return SampleType::float32;
  if (std::is_same_v<T, double>) return SampleType::float64;
  if (sizeof(T) == 1) return sign ? SampleType::int8 : SampleType::uint8;
  if (sizeof(T) == 2) return sign ? SampleType::int16 : SampleType::uint16;
  return sign ? SampleType::int32 : SampleType::uint32;
}

// Returns action(T{}) for the T that `type` stands for.
template <typename Action>
constexpr auto with_sample_type(SampleType type, Action&& action) {
  if (type == SampleType::uint8) return action(std::uint8_t{});
  if (type == SampleType::int8) return action(std::int8_t{});
  if (type == SampleType::uint16) return action(std::uint16_t{});
  if (type == SampleType::int16) return action(std::int16_t{});
  if (type == SampleType::uint32) return action(std::uint32_t{});
  if (type == SampleType::int32) return action(std::int32_t{});
  if (type == SampleType::float32) return action(float{});
  return action(double{});
}

constexpr std::size_t bytes_of(SampleType type) {
  return with_sample_type(type, [](auto sample) { return sizeof sample; });
}

constexpr bool is_floating(SampleType type) {
  return type == SampleType::float32 || type == SampleType::float64;
}

constexpr bool has_sign(SampleType type) {
  return with_sample_type(type, [](auto sample) { return std::is_signed_v<decltype(sample)>; });
}

// "uint8" to "float64", and back.
const char* name_of(SampleType type);
std::optional<SampleType> sample_type_named(std::string_view name);

// Keeps values, and scales nothing: each goes to the nearest that `to_type` has, and NaN becomes 0
// in an integer. Returns how many samples changed their value. The two ranges must not overlap.
std::size_t convert_samples(const void* from, SampleType from_type, void* to, SampleType to_type,
                            std::size_t count);

}  // namespace img
