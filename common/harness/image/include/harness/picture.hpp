// The picture of a pass: once every test case has passed, the answer is run on a scene, and a page
// shows what it made. It is no test case, and grading never runs it.
//
//   PICTURE_OF_PASS {
//     const img::Image8 before = scene(Scene::balloons, 3);
//     show("before", before);
//     show("after", swapped_by_answer(before));
//   }
//
// The body is one trial. It may call require and fail, but neither trial nor Catch2's macros.
#pragma once

#include <harness/compare.hpp>
#include <img/samples.hpp>
#include <string>
#include <vector>

namespace harness {

using img::Scene;

// Odd, like the tests' sizes, and small enough for the CPU device to take a fraction of a second.
constexpr Size scene_size{271, 181};

// The samples that are drawn as black and as white.
struct Levels {
  double black;
  double white;
};

// From the least sample to the greatest.
constexpr Levels stretched{0, 0};

namespace detail {

// The greatest sample of an integer type, and 1 for floats.
template <typename T>
constexpr double full_scale = std::is_integral_v<T> ? std::numeric_limits<T>::max() : 1;

// Samples from 0 to 1.
img::Image<double> paint_scene(Scene which, int channels, Size size);

void show_frames(const std::string& caption, const std::vector<img::Image<double>>& frames,
                 Levels levels);

bool add_picture_of_pass(void (*body)());

}  // namespace detail

// Integers span 0 to their maximum, and floats 0 to 1. One channel is grey, three are RGB, and four
// are RGBA and opaque. Any other number of channels is that many bands of colour, from red to blue.
template <typename T = std::uint8_t>
img::Image<T> scene(Scene which, int channels, Size size = scene_size) {
  const img::Image<double> levels = detail::paint_scene(which, channels, size);
  img::Image<T> image(size.width, size.height, channels);
  for (std::size_t i = 0; i < image.samples.size(); ++i) {
    image.samples[i] = static_cast<T>(levels.samples[i] * detail::full_scale<T> +
                                      (std::is_integral_v<T> ? 0.5 : 0.0));
  }
  return image;
}

// Frames of one shape, as one figure with the first six in it.
template <typename T>
void show(const std::string& caption, const std::vector<img::Image<T>>& frames,
          Levels levels = {0, detail::full_scale<T>}) {
  std::vector<img::Image<double>> wide;
  wide.reserve(frames.size());
  for (const img::Image<T>& frame : frames) wide.push_back(detail::widen(frame));
  detail::show_frames(caption, wide, levels);
}

// Adds a figure to the page. Three or four channels are drawn in colour, without the fourth. Of any
// other number, up to six channels are drawn side by side in grey. A figure of one colour fails.
template <typename T>
void show(const std::string& caption, const img::Image<T>& image,
          Levels levels = {0, detail::full_scale<T>}) {
  detail::show_frames(caption, {detail::widen(image)}, levels);
}

// The same on a logarithmic scale, for magnitudes. `remark` is added to the figure's legend.
// <harness/fft_picture.hpp> draws spectra.
void show_logarithm(const std::string& caption, const std::vector<img::Image<double>>& frames,
                    const std::string& remark = "");

// Up to three curves on one scale, in red, green and blue; a single curve is blue.
void show_plot(const std::string& caption, const std::vector<std::vector<double>>& curves);

}  // namespace harness

#define PICTURE_OF_PASS                                                                  \
  static void picture_of_pass();                                                         \
  static const bool has_picture = harness::detail::add_picture_of_pass(picture_of_pass); \
  static void picture_of_pass()
