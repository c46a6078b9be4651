// What this chapter's tests share: guarded images behind a D_data, and the sizes to count and time.
#pragma once

#include <dmem/d_data.hpp>
#include <harness/cuda.hpp>
#include <harness/launch_checks.hpp>
#include <harness/picture.hpp>
#include <harness/planes.hpp>
#include <harness/speed.hpp>
#include <harness/traffic.hpp>

namespace planes {

using harness::Size;

// Every usual block and tile fits it exactly, so that no count depends on which one is chosen.
constexpr Size counted_size{256, 64};
constexpr std::size_t counted_float_bytes =
    sizeof(float) * counted_size.width * counted_size.height;

constexpr Size timed_size{8192, 8192};
inline const harness::Workload timed_floats{"8192x8192 floats",
                                            sizeof(float) * timed_size.width* timed_size.height,
                                            harness::Fill::random_floats};

// One channel, with no padding.
template <typename T>
dmem::D_data<T> packed_view(void* memory, Size size) {
  return {static_cast<T*>(memory), sizeof(T) * size.width, size.width, size.height, 1};
}

// On the host, the channels are one grey picture, with each below the last.
template <typename T>
class Planes {
 public:
  static Planes input(Size size, int channels) {
    return {harness::test_image<T>({size.width, size.height * channels}, 1), channels, 0};
  }

  // Its pitch differs from an input's.
  static Planes output(Size size, int channels) {
    return {harness::poisoned_image<T>({size.width, size.height * channels}, 1), channels, 512};
  }

  Planes(const img::Image<T>& stacked, int channels, std::size_t extra_pitch_bytes)
      : host(stacked),
        device(harness::DeviceImage<T>::pitched(host, extra_pitch_bytes)),
        view{device.data(), device.pitch_bytes(), host.width, host.height / channels, channels} {}

  T at(int x, int y, int c) const { return host.at(x, c * view.h + y); }

  // Fails unless the device now holds sample(x, y, c) everywhere.
  template <typename Sample>
  void require_samples(const Sample& sample, double tolerance = 0) const {
    const img::Image<T> stacked = device.download();
    img::Image<T> actual(view.w, view.h, view.ch);
    img::Image<T> expected = actual;
    for (int row = 0; row < stacked.height; ++row) {
      const int y = row % view.h;
      const int c = row / view.h;
      for (int x = 0; x < view.w; ++x) {
        actual.at(x, y, c) = stacked.at(x, row);
        expected.at(x, y, c) = sample(x, y, c);
      }
    }
    harness::CompareOptions options;
    options.tolerance = tolerance;
    harness::require_image(actual, expected, {}, options);
  }

  const img::Image<T> host;
  const harness::DeviceImage<T> device;
  const dmem::D_data<T> view;
};

// `values` holds the red curve, then the green and then the blue.
template <typename T>
void show_channel_plots(const std::string& caption, const std::vector<T>& values) {
  const T* red = values.data();
  const std::size_t n = values.size() / 3;
  harness::show_plot(caption, {{red, red + n}, {red + n, red + 2 * n}, {red + 2 * n, red + 3 * n}});
}

// Shows a scene, and what `answer` makes of it in an image of `size`.
inline void show_before_and_after(
    harness::Scene which, Size size, const std::string& caption,
    const std::function<void(dmem::D_data<float> src, dmem::D_data<float> dst)>& answer) {
  const auto before = harness::scene<float>(which, 3);
  const harness::DevicePlanes src(before);
  const harness::DevicePlanes dst(harness::poisoned_image<float>(size, 3));
  answer(src.view(), dst.view());
  harness::show("before", before);
  harness::show(caption, dst.download());
}

}  // namespace planes
