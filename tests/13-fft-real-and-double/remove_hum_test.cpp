#include <cufft.h>

#include <cmath>
#include <harness/cuda.hpp>
#include <harness/device_array.hpp>
#include <harness/fft.hpp>
#include <harness/launch_checks.hpp>
#include <harness/picture.hpp>

namespace exercise {
void remove_hum(cufftDoubleReal* samples, int n, int hum);
void remove_hum(cufftDoubleComplex* samples, int n, int hum);
}  // namespace exercise

using namespace harness;

namespace {

template <typename Sample>
void clean(int n, double loudness) {
  trial(fmt::format("{} samples under a hum of {:g}", n, loudness), [&] {
    Signals bins = std::is_same_v<Sample, cufftDoubleReal>
                       ? half_spectrum(real_signals({n}, 1, Precision::float64))
                       : forward_dft(complex_signals({n}, 1, Precision::float64));
    bins = scaled(bins, 1.0L / n);
    const int hum = random_int(1, static_cast<int>(bins.length()) - 2);
    bins.values[hum] = loudness;
    const DeviceArray<Sample> samples(elements<Sample>(inverse_dft(bins)));
    bins.values[hum] = 0;

    exercise::remove_hum(samples.data(), n, hum);
#ifdef WORKBOOK_CPU_DEVICE
    require(!cpu_device::has_pending_work(),
            "It returned while the device was still at work. A queued transform uses the plan's "
            "memory, so wait before the plan is destroyed.");
#endif
    SignalOptions options;
    options.extra_tolerance = 2 * loudness * fft_tolerance(Precision::float64, n);
    options.advice = "Is each plan's type that of the function that executes it?";
    require_signals(samples.download(), inverse_dft(bins), options);
  });
}

}  // namespace

TEST_CASE("a real signal") {
  clean<cufftDoubleReal>(64, 1e9);
  clean<cufftDoubleReal>(61, 1e9);
  clean<cufftDoubleReal>(drawn_int("n", 65, 300), 1e9);
}

TEST_CASE("a complex signal") {
  clean<cufftDoubleComplex>(64, 1e9);
  clean<cufftDoubleComplex>(61, 1e9);
  clean<cufftDoubleComplex>(drawn_int("n", 65, 300), 1e9);
}

TEST_CASE("a quiet hum leaves thirteen digits") {
  clean<cufftDoubleReal>(61, 1);
  clean<cufftDoubleComplex>(61, 1);
}

#ifdef WORKBOOK_CPU_DEVICE
TEST_CASE("every launch is checked, and has a sensible shape") {
  require_sound_launches([](Size size) {
    const int n = size.width * size.height;
    const auto samples = DeviceArray<cufftDoubleReal>::poisoned(n);
    exercise::remove_hum(samples.data(), n, 1);
  });
  require_sound_launches([](Size size) {
    const int n = size.width * size.height;
    const auto samples = DeviceArray<cufftDoubleComplex>::poisoned(n);
    exercise::remove_hum(samples.data(), n, 1);
  });
}
#endif

PICTURE_OF_PASS {
  constexpr int hum = 2000;
  auto picture = scene<double>(Scene::lighthouse, 1);
  const int n = picture.width * picture.height;
  for (int i = 0; i < n; ++i) picture.samples[i] += 1e9 * std::cos(2 * M_PI * (i * hum % n) / n);
  show("a picture as one long signal, under a hum a billion times as loud", picture, stretched);
  const DeviceArray<cufftDoubleReal> samples(picture.samples);
  exercise::remove_hum(samples.data(), n, hum);
  picture.samples = samples.download();
  show("after", picture);
}
