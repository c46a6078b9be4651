#include <cmath>

#include "pictures.hpp"

namespace exercise {
void draw_spectrum(const cufftComplex* spectrum, bool is_half, float* picture, int width,
                   int height);
}

using namespace harness;

namespace {

// Sends every bin to its pixel, where the answer fetches.
Signals centred(const Signals& spectrum, Size size) {
  Signals picture(Holds::real_samples, spectrum.n);
  for (int ky = 0; ky < size.height; ++ky) {
    for (int kx = 0; kx < size.width; ++kx) {
      const int x = (kx + size.width / 2) % size.width;
      const int y = (ky + size.height / 2) % size.height;
      picture.values[y * size.width + x] =
          std::log1p(std::abs(spectrum.values[ky * size.width + kx]));
    }
  }
  return picture;
}

void draw(const Signals& image, bool is_half, const char* advice) {
  const Size size{image.n[1], image.n[0]};
  const Signals full = forward_dft(image);
  const DeviceArray<cufftComplex> bins(
      elements<cufftComplex>(is_half ? half_spectrum(image) : full));
  const auto picture = DeviceArray<float>::poisoned(image.values.size());
  exercise::draw_spectrum(bins.data(), is_half, picture.data(), size.width, size.height);

  const std::vector<float> actual = picture.download();
  const Signals expected = centred(full, size);
  if (actual[0] == poison<float>()) {
    fail(fmt::format("{} has not written pixel (0, 0).", is_half ? "draw_half" : "draw_full"));
  }
  SignalOptions options;
  options.what = "the picture";
  options.extra_tolerance = 1e-4;
  options.advice = advice;
  require_signals(actual, expected, options);
}

// Complex samples, whose spectrum has no symmetry to hide a mistake.
void draw_full(Size size, const char* advice) {
  draw(complex_signals({size.height, size.width}), false, advice);
}

}  // namespace

TEST_CASE("a full spectrum with even sides") {
  trial("", [] { draw_full({64, 32}, "Is each pixel log(1 + magnitude) of its bin?"); });
}

TEST_CASE("a full spectrum of any size") {
  for_each_size([](Size size) {
    draw_full(size, "An odd side has no two equal halves to exchange. Roll it by n / 2 instead.");
  });
}

TEST_CASE("a half spectrum") {
  for_each_size([](Size size) {
    draw(real_signals({size.height, size.width}), true,
         "Rows hold width / 2 + 1 bins. A bin that is not stored has a twin, mirrored in both x "
         "and y, and row 0 is its own mirror image.");
  });
}

#ifdef WORKBOOK_CPU_DEVICE
TEST_CASE("every launch is checked, and has a sensible shape") {
  for (const bool is_half : {false, true}) {
    require_sound_launches([&](Size size) {
      const std::size_t count = static_cast<std::size_t>(size.width) * size.height;
      const auto bins = DeviceArray<cufftComplex>::poisoned(count);
      const auto picture = DeviceArray<float>::poisoned(count);
      exercise::draw_spectrum(bins.data(), is_half, picture.data(), size.width, size.height);
    });
  }
}
#endif

PICTURE_OF_PASS {
  const Signals image = scene_signals(Scene::marbles, 1, dft_scene_size);
  const DeviceArray<cufftComplex> bins(elements<cufftComplex>(half_spectrum(image)));
  const auto picture = DeviceArray<float>::poisoned(image.values.size());
  exercise::draw_spectrum(bins.data(), true, picture.data(), image.n[1], image.n[0]);
  show_signals("the image", image);
  show_signals("its spectrum, drawn from R2C's half", picture.download(), image, stretched);
}
