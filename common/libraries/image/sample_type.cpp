#include <img/sample_type.hpp>

#include <algorithm>
#include <cmath>
#include <limits>

namespace img {
namespace {

// A double holds every sample exactly, so all conversions go through one.
template <typename T>
T nearest(double value) {
  constexpr double low = std::numeric_limits<T>::lowest();
  constexpr double high = std::numeric_limits<T>::max();
  if constexpr (std::is_integral_v<T>) {
    return std::isnan(value) ? 0 : static_cast<T>(std::round(std::clamp(value, low, high)));
  } else {
    return static_cast<T>(std::isfinite(value) ? std::clamp(value, low, high) : value);
  }
}

}  // namespace

const char* name_of(SampleType type) {
  constexpr const char* names[] = {"uint8",  "int8",  "uint16",  "int16",
                                   "uint32", "int32", "float32", "float64"};
  return names[static_cast<int>(type)];
}

std::optional<SampleType> sample_type_named(std::string_view name) {
  for (const SampleType type : sample_types) {
    if (name == name_of(type)) return type;
  }
  return std::nullopt;
}

std::size_t convert_samples(const void* from, SampleType from_type, void* to, SampleType to_type,
                            std::size_t count) {
  constexpr std::size_t batch = 1024;
  double values[batch] = {};
  std::size_t changed = 0;
  for (std::size_t first = 0; first < count; first += batch) {
    const std::size_t length = std::min(batch, count - first);
    with_sample_type(from_type, [&](auto zero) {
      std::copy_n(static_cast<const decltype(zero)*>(from) + first, length, values);
    });
    with_sample_type(to_type, [&](auto zero) {
      using T = decltype(zero);
      for (std::size_t i = 0; i < length; ++i) {
        const T sample = nearest<T>(values[i]);
        static_cast<T*>(to)[first + i] = sample;
        changed += sample != values[i] && !std::isnan(static_cast<double>(sample));
      }
    });
  }
  return changed;
}

}  // namespace img
