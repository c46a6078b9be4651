#include <cufft.h>
#include <harness/fft_picture.hpp>
#include <harness/launch_checks.hpp>

#include <harness/cuda.hpp>
#include <harness/device_array.hpp>
#include <harness/fft.hpp>

namespace exercise {
void restore_signals(cufftComplex* bins, cufftComplex* samples, int n, int batch);
}

using namespace harness;

namespace {

void restore(int n, int batch) {
  const Signals original = complex_signals({n}, batch);
  const Signals spectra = forward_dft(original);
  const DeviceArray<cufftComplex> bins(elements<cufftComplex>(spectra));
  const auto samples = DeviceArray<cufftComplex>::poisoned(bins.size());
  exercise::restore_signals(bins.data(), samples.data(), n, batch);

  const std::vector<cufftComplex> actual = samples.download();
  const Complex unscaled = scaled(original, n).values.back();
  SignalOptions options;
  options.advice = std::abs(value_of(actual.back()) - unscaled) < 1e-4 * n
                       ? "The last value is still n times too large. Does the grid have a thread "
                         "for each of the n * batch values?"
                       : "Are both parts of every value scaled, the real and the imaginary?";
  require_signals(actual, original, options);
  options.what = "the spectra, which should not have changed";
  require_signals(bins.download(), spectra, options);
}

}  // namespace

TEST_CASE("one signal") {
  for (const int n : {12, 601}) {
    trial(fmt::format("{} points", n), [&] { restore(n, 1); });
  }
}

TEST_CASE("a batch") {
  trial("5 signals of 12 points", [] { restore(12, 5); });
  trial("37 signals of 61 points", [] { restore(61, 37); });
  const int n = drawn_int("n", 13, 60);
  const int batch = drawn_int("batch", 6, 20);
  trial(fmt::format("{} signals of {} points", batch, n), [&] { restore(n, batch); });
}

#ifdef WORKBOOK_CPU_DEVICE
TEST_CASE("the work stays on the device") {
  trial("", [] {
    restore(12, 5);
    require_equal(cpu_device::counts().transforms.size(), 1U, "The number of executions",
                  "One execution with a batch does all the signals.");
    require(cpu_device::counts().bytes_to_host == 0,
            "The values went by way of the host. Scale them with a kernel.");
  });
}

TEST_CASE("the plan outlives its work") {
  trial("", [] {
    const DeviceArray<cufftComplex> bins(elements<cufftComplex>(complex_signals({12}, 5)));
    const auto samples = DeviceArray<cufftComplex>::poisoned(bins.size());
    exercise::restore_signals(bins.data(), samples.data(), 12, 5);
    require_call("cufftExecC2C", "Let cuFFT compute the transform.");
    require(!cpu_device::has_pending_work(),
            "It returned while the device was still at work. A queued transform uses the plan's "
            "memory, so wait before the plan is destroyed.");
  });
}

TEST_CASE("every launch is checked, and has a sensible shape") {
  require_sound_launches([](Size size) {
    const auto bins =
        DeviceArray<cufftComplex>::poisoned(static_cast<std::size_t>(size.width) * size.height);
    const auto samples = DeviceArray<cufftComplex>::poisoned(bins.size());
    exercise::restore_signals(bins.data(), samples.data(), size.width, size.height);
  });
}
#endif

PICTURE_OF_PASS {
  const Signals rows = scene_rows(Scene::balloons, dft_scene_size);
  const Signals spectra = forward_dft(rows);
  const DeviceArray<cufftComplex> bins(elements<cufftComplex>(spectra));
  const auto samples = DeviceArray<cufftComplex>::poisoned(bins.size());
  exercise::restore_signals(bins.data(), samples.data(), rows.n[0], rows.batch);
  show_signals("the spectrum of each row", spectra);
  show_signals("the rows, restored", samples.download(), rows);
}
