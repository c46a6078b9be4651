// What the tests of the two blurs share.
#pragma once

#include <algorithm>
#include <cmath>

#include "planes.hpp"
#include "weights.hpp"

namespace planes {

using Blur = void (*)(dmem::D_data<float> src, dmem::D_data<float> dst, Weights weights);

inline Weights gaussian(double sigma) {
  const auto height = [&](int i) { return std::exp(-0.5 * std::pow((i - radius) / sigma, 2)); };
  double total = 0;
  for (int i = 0; i < taps; ++i) total += height(i);
  Weights weights{};
  for (int i = 0; i < taps; ++i) weights.at[i] = static_cast<float>(height(i) / total);
  return weights;
}

inline void require_blur(Blur blur, Size size, int channels) {
  const Weights weights = gaussian(harness::random_int(20, 30) / 10.0);
  const auto src = Planes<float>::input(size, channels);
  const auto dst = Planes<float>::output(size, channels);
  blur(src.view, dst.view, weights);

  const auto expected = [&](int x, int y, int c) {
    double sum = 0;
    for (int j = 0; j < taps; ++j) {
      const int row = std::clamp(y + j - radius, 0, size.height - 1);
      for (int i = 0; i < taps; ++i) {
        const int column = std::clamp(x + i - radius, 0, size.width - 1);
        sum += double{weights.at[i]} * weights.at[j] * src.at(column, row, c);
      }
    }
    return static_cast<float>(sum);
  };
  dst.require_samples(expected, 1e-5);
}

// Leaves out the reference, which is slow.
inline void launch_blur(Blur blur, Size size) {
  const auto src = Planes<float>::input(size, 1);
  const auto dst = Planes<float>::output(size, 1);
  blur(src.view, dst.view, gaussian(2));
}

inline void show_blur(Blur blur) {
  show_before_and_after(harness::Scene::stained_glass, harness::scene_size, "blurred",
                        [&](auto src, auto dst) { blur(src, dst, gaussian(2.5)); });
}

inline void report_blur_speed(Blur blur) {
  const Weights weights = gaussian(2);
  harness::report_speed(timed_floats, [&](void* src, void* dst) {
    blur(packed_view<float>(src, timed_size), packed_view<float>(dst, timed_size), weights);
  });
}

}  // namespace planes
