// Compares an answer's picture with the reference, and explains the difference.
#pragma once

#include <harness/inputs.hpp>
#include <img/image.hpp>
#include <limits>
#include <string>
#include <type_traits>

namespace harness {

struct CompareOptions {
  double tolerance = 0;
  std::string what;  // "the source image"; needed when an exercise has several outputs

  // The question that follows "later rows slide sideways".
  std::string row_step_advice = "Are you stepping rows by the width instead of the pitch?";
};

namespace detail {

struct Comparison {
  img::Image<double> actual;
  img::Image<double> expected;
  img::Image<double> input;  // empty when not given
  std::size_t sample_bytes;
  double poison;
  double full_scale;  // 0 for floats, which are drawn to the range that they have
  CompareOptions options;
  const void* samples = nullptr;  // of `actual`, in their own type
};

void require_match(const Comparison& comparison);

template <typename T>
img::Image<double> widen(const img::Image<T>& image) {
  img::Image<double> wide(image.width, image.height, image.channels);
  wide.samples.assign(image.samples.begin(), image.samples.end());
  return wide;
}

}  // namespace detail

// Fails with the first wrong pixel, the likely cause, and pictures. Given the answer's `input`, it
// can also tell pixels that were left as they came.
template <typename T>
void require_image(const img::Image<T>& actual, const img::Image<T>& expected,
                   const img::Image<T>& input = {}, const CompareOptions& options = {}) {
  if (actual == expected) return;
  detail::require_match(
      {detail::widen(actual), detail::widen(expected), detail::widen(input), sizeof(T),
       static_cast<double>(poison<T>()),
       std::is_integral_v<T> ? static_cast<double>(std::numeric_limits<T>::max()) : 0.0, options,
       actual.data()});
}

}  // namespace harness
