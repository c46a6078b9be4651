// Seeded scenes, such as a microscope might see.
#pragma once

#include <algorithm>
#include <harness/picture.hpp>

#include "stack.hpp"

namespace capstones {

// For the picture of a pass. A capstone does much work for each pixel.
constexpr harness::Size capstone_scene_size{181, 121};

inline double random_between(double low, double high) {
  return low + (high - low) * harness::random_int(0, 1'000'000) / 1e6;
}

// Evenly spread around 0.
inline double noise(double deviation) { return random_between(-1, 1) * std::sqrt(3.0) * deviation; }

struct Cells {
  int count;  // in each channel
  double least_sigma;
  double most_sigma;
  int margin;  // no cell's centre is nearer to an edge
};

// Gaussian spots on black, from 0.3 to 1 high. Each channel has its own.
inline Stack specimen(harness::Size size, int channels, const Cells& cells) {
  Stack stack(size.width, size.height, channels);
  for (int i = 0; i < cells.count * channels; ++i) {
    const double centre_x = random_between(cells.margin, size.width - 1 - cells.margin);
    const double centre_y = random_between(cells.margin, size.height - 1 - cells.margin);
    const double sigma = random_between(cells.least_sigma, cells.most_sigma);
    const double height = random_between(0.3, 1);
    const double reach = 5 * sigma;
    const int right = std::min<int>(centre_x + reach, size.width - 1);
    const int bottom = std::min<int>(centre_y + reach, size.height - 1);
    for (int y = std::max<int>(centre_y - reach, 0); y <= bottom; ++y) {
      for (int x = std::max<int>(centre_x - reach, 0); x <= right; ++x) {
        const double distance = std::hypot(x - centre_x, y - centre_y) / sigma;
        stack.at(x, y, i % channels) += height * std::exp(-distance * distance / 2);
      }
    }
  }
  return stack;
}

constexpr double counts_per_unit = 10000;

// As a 16-bit camera counts it.
inline Stack in_counts(Stack stack) {
  for (double& sample : stack.samples) {
    sample = std::round(std::clamp(counts_per_unit * sample, 0.0, 65535.0));
  }
  return stack;
}

}  // namespace capstones
