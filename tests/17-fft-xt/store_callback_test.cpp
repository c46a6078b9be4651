#include <algorithm>
#include <harness/cuda.hpp>
#include <harness/device_array.hpp>
#include <harness/fft.hpp>
#include <harness/fft_picture.hpp>

#include "handle.hpp"

namespace exercise {
void plan_to_bytes(cufftHandle plan, unsigned char* pixels, std::size_t pitch_bytes, int width,
                   int height, void* info);
}

using namespace harness;

namespace {

img::Image8 stored_bytes(const Signals& bins) {
  const Size size{bins.n[1], bins.n[0]};
  const DeviceArray<cufftComplex> spectrum(elements<cufftComplex>(bins));
  const auto scratch = DeviceArray<float>::poisoned(bins.points());
  const auto info = DeviceArray<char>::poisoned(256);
  const auto pixels = DeviceImage<std::uint8_t>::pitched(poisoned_image<std::uint8_t>(size, 1));

  const exercise::Handle handle;
  exercise::plan_to_bytes(handle.plan, pixels.data(), pixels.pitch_bytes(), size.width, size.height,
                          info.data());
  CUFFT_CHECK(cufftExecC2R(handle.plan, spectrum.data(), scratch.data()));
  return pixels.download();
}

// The inverse transform is a test picture times `contrast`, about its middle grey. Each value is a
// quarter off a whole number, which shows up truncation and is safe from the transform's own error.
void invert(Size size, int contrast, const std::string& advice) {
  img::Image8 expected = test_image(size, 1);
  Signals samples = signals_of(expected);
  for (std::size_t i = 0; i < expected.samples.size(); ++i) {
    const int level = 128 + contrast * (expected.samples[i] - 128);
    samples.values[i] = level + (random_int(0, 1) == 0 ? -0.25L : 0.25L);
    expected.samples[i] = std::clamp(level, 0, 255);
  }
  const img::Image8 actual = stored_bytes(half_spectrum(samples));
  try {
    require_image(actual, expected);
  } catch (Failure& failure) {
    const auto white = std::count(actual.samples.begin(), actual.samples.end(), 255);
    const bool is_burnt = contrast == 1 && white > size.width * size.height * 9 / 10;
    failure.message = fmt::format(
        "{}\n{}", failure.message,
        is_burnt ? "Nearly all is white. cuFFT does not normalise: divide by width * height."
                 : advice);
    throw;
  }
}

}  // namespace

TEST_CASE("a picture that fits in 8 bits") {
  trial("45x28 pixels", [] {
    invert({45, 28}, 1,
           "Each value is to be normalised, rounded, and stored in `pixels` by its x and y.");
  });
  const Size drawn = drawn_size();
  trial(fmt::format("{}x{} pixels", drawn.width, drawn.height),
        [&] { invert(drawn, 1, "Are x and y worked out from this picture's width?"); });
}

TEST_CASE("values below 0 and above 255") {
  trial("64x32 pixels", [] { invert({64, 32}, 3, "Is each value clamped while it is a float?"); });
}

PICTURE_OF_PASS {
  const Signals bins = half_spectrum(signals_of(scene(Scene::lighthouse, 1, dft_scene_size)));
  show_signals("the half spectrum", bins);
  show("the bytes that the callback stored", stored_bytes(bins));
}
