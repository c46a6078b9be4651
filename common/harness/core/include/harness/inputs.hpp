// Seeded inputs. The seed differs from run to run, and is printed with every verdict.
#pragma once

#include <cstdint>
#include <cstring>
#include <img/image.hpp>
#include <limits>
#include <string>
#include <type_traits>
#include <vector>

namespace harness {

struct Size {
  int width;
  int height;
};

// Odd, not square, a multiple of no block, and large enough for its pictures to show a pattern.
constexpr Size typical_size{61, 37};

// typical_size, exact multiples of every usual block, 1 wide, 1 high, tall, wider than any block,
// and one drawn from the seed.
std::vector<Size> test_sizes();

// In [low, high]. The sequence depends only on the seed, the test case and the trial's label.
int random_int(int low, int high);

// The same, but it depends only on the seed and on `name`. So it may be drawn before a trial, whose
// label can then show it.
int drawn_int(const std::string& name, int low, int high);

// From 9x9 to 50x15 pixels, by the seed alone.
Size drawn_size();

// Every byte of an output starts as poison_byte, and every byte of device padding as padding_byte.
constexpr std::uint8_t poison_byte = 0xCD;
constexpr std::uint8_t padding_byte = 0xEE;

template <typename T>
T poison() {
  T value;
  std::memset(&value, poison_byte, sizeof value);
  return value;
}

template <typename T>
img::Image<T> poisoned_image(Size size, int channels) {
  return {size.width, size.height, channels, poison<T>()};
}

namespace detail {
// Samples in [0, 1).
img::Image<double> test_pattern(Size size, int channels);
void reseed(const std::string& salt);
}  // namespace detail

// Shapes that show shear and flips to the eye, under noise that makes every sample count. Integers
// span 0 to their maximum, and floats 0 to 1. No sample is poison or padding, or 255 less either.
template <typename T = std::uint8_t>
img::Image<T> test_image(Size size, int channels) {
  const img::Image<double> pattern = detail::test_pattern(size, channels);
  img::Image<T> image(size.width, size.height, channels);
  const double scale = std::is_integral_v<T> ? std::numeric_limits<T>::max() + 1.0 : 1.0;
  for (std::size_t i = 0; i < image.samples.size(); ++i) {
    T& sample = image.samples[i] = static_cast<T>(pattern.samples[i] * scale);
    for (const int reserved : {+poison_byte, +padding_byte}) {
      if (sample == static_cast<T>(reserved) || sample == static_cast<T>(255 - reserved)) ++sample;
    }
  }
  return image;
}

}  // namespace harness
