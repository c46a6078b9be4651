#include "io/stored_types.hpp"

#include <cmath>
#include <cstring>
#include <stdexcept>

namespace img {
namespace {

float from_half(std::uint16_t half) {
  const int exponent = half >> 10 & 31;
  const int fraction = half & 1023;
  float size = std::ldexp(static_cast<float>(fraction + (exponent == 0 ? 0 : 1024)),
                          std::max(exponent, 1) - 25);
  if (exponent == 31) size = fraction == 0 ? HUGE_VALF : NAN;
  return half >> 15 ? -size : size;
}

template <typename Wide, typename Narrow>
Narrow from_64_bits(Wide value) {
  const auto narrow = static_cast<Narrow>(value);
  if (narrow == value) return narrow;
  throw std::runtime_error("64-bit integers are read as " +
                           std::string(name_of(sample_type_of<Narrow>())) + ", and the sample " +
                           std::to_string(value) + " does not fit; save the picture as float64");
}

template <typename From, typename To>
void convert_each(const void* stored, std::size_t count, To (*convert)(From), void* out) {
  for (std::size_t i = 0; i < count; ++i) {
    From before{};
    std::memcpy(&before, static_cast<const char*>(stored) + i * sizeof before, sizeof before);
    const To after = convert(before);
    std::memcpy(static_cast<char*>(out) + i * sizeof after, &after, sizeof after);
  }
}

}  // namespace

void convert_to_32_bits(const void* stored, std::size_t count, SampleType type, void* out) {
  if (type == SampleType::float32) {
    convert_each(stored, count, from_half, out);
  } else if (type == SampleType::int32) {
    convert_each(stored, count, from_64_bits<std::int64_t, std::int32_t>, out);
  } else {
    convert_each(stored, count, from_64_bits<std::uint64_t, std::uint32_t>, out);
  }
}

}  // namespace img
