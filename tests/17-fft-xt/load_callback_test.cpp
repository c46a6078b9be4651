#include <cmath>
#include <harness/cuda.hpp>
#include <harness/device_array.hpp>
#include <harness/fft.hpp>
#include <harness/fft_picture.hpp>

#include "handle.hpp"
#include "windowed_plan.hpp"  // only so that the lesson's example is compiled

namespace exercise {
void plan_from_bytes(cufftHandle plan, int width, int height, std::size_t pitch_bytes,
                     float* levels);
}

using namespace harness;

namespace {

std::vector<float> gamma_table(float gamma) {
  std::vector<float> levels(256);
  for (int v = 0; v < 256; ++v) levels[v] = std::pow(v / 255.0f, gamma);
  return levels;
}

// Plans once, and executes once for each table.
void transform(Size size, const std::vector<std::vector<float>>& tables) {
  const img::Image8 image = test_image(size, 1);
  const auto pixels = DeviceImage<std::uint8_t>::pitched(image, 512);
  const DeviceArray<float> levels(tables[0]);
  const exercise::Handle handle;
  exercise::plan_from_bytes(handle.plan, size.width, size.height, pixels.pitch_bytes(),
                            levels.data());

  SignalOptions options;
  options.advice =
      "Does the callback read one byte, from the right place in the pitched rows, and look it up? "
      "`offset` follows the plan's layout.";
  for (const std::vector<float>& table : tables) {
    CUDA_CHECK(
        cudaMemcpy(levels.data(), table.data(), 256 * sizeof(float), cudaMemcpyHostToDevice));
    Signals samples = signals_of(image);
    for (Complex& sample : samples.values) sample = table[static_cast<int>(sample.real())];
    const Signals expected = half_spectrum(samples);
    const auto spectrum = DeviceArray<cufftComplex>::poisoned(expected.values.size());
    CUFFT_CHECK(
        cufftExecR2C(handle.plan, reinterpret_cast<float*>(pixels.data()), spectrum.data()));
    require_signals(spectrum.download(), expected, options);
    options.advice =
        "The first execution was right. Does the callback read the table where it lies?";
  }
}

}  // namespace

TEST_CASE("a pitched image of bytes") {
  trial("45x28 pixels", [] { transform({45, 28}, {gamma_table(2.2f)}); });
  const Size drawn = drawn_size();
  trial(fmt::format("{}x{} pixels", drawn.width, drawn.height),
        [&] { transform(drawn, {gamma_table(2.2f)}); });
}

TEST_CASE("a table that changes after planning") {
  trial("64x32 pixels", [] { transform({64, 32}, {gamma_table(1), gamma_table(0.5f)}); });
}

PICTURE_OF_PASS {
  const img::Image8 image = scene(Scene::marbles, 1, {270, 180});
  const Signals bins(Holds::half_spectrum, {image.height, image.width});
  const auto pixels = DeviceImage<std::uint8_t>::pitched(image, 512);
  const DeviceArray<float> levels(gamma_table(2.2f));
  const auto spectrum = DeviceArray<cufftComplex>::poisoned(bins.values.size());
  const exercise::Handle handle;
  exercise::plan_from_bytes(handle.plan, image.width, image.height, pixels.pitch_bytes(),
                            levels.data());
  CUFFT_CHECK(cufftExecR2C(handle.plan, reinterpret_cast<float*>(pixels.data()), spectrum.data()));
  show("the bytes", image);
  show_signals("the half spectrum of their levels", spectrum.download(), bins);
}
