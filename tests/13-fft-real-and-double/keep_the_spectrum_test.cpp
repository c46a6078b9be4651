#include <cufft.h>

#include <harness/cuda.hpp>
#include <harness/device_array.hpp>
#include <harness/fft.hpp>
#include <harness/fft_picture.hpp>

namespace exercise {
void preview(const cufftComplex* bins, cufftReal* samples, int n, int batch);
}

using namespace harness;

namespace {

void look_twice(int n, int batch) {
  trial(fmt::format("n = {} and batch = {}", n, batch), [&] {
    const Signals spectra = half_spectrum(real_signals({n}, batch));
    const Signals expected = inverse_dft(spectra);
    const DeviceArray<cufftComplex> bins(elements<cufftComplex>(spectra));
    for (const char* look : {"the first look", "the second look"}) {
      const auto samples = DeviceArray<cufftReal>::poisoned(expected.values.size());
      exercise::preview(bins.data(), samples.data(), n, batch);
      SignalOptions options;
      options.what = look;
      options.advice =
          "The plan is told n, which the number of bins cannot tell you, and it needs all n/2+1 "
          "bins of every signal as they came.";
      require_signals(samples.download(), expected, options);
#ifdef WORKBOOK_CPU_DEVICE
      for (const cpu_device::Transform& transform : cpu_device::counts().transforms) {
        require(transform.function != "cufftExecC2R" || transform.input.pointer != bins.data(),
                "The samples are right, but cufftExecC2R was given the caller's bins, and it may "
                "overwrite its input even out of place. Give it a copy.");
      }
      require(cpu_device::counts().bytes_to_host == 0,
              "The bins went by way of the host. Copy from device to device.");
#endif
    }
    SignalOptions options;
    options.what = "the caller's spectra";
    options.advice = "cufftExecC2R may overwrite its input. Give it a copy.";
    require_signals(bins.download(), spectra, options);
  });
}

}  // namespace

TEST_CASE("one spectrum") {
  look_twice(64, 1);
  look_twice(61, 1);
}

TEST_CASE("a batch") {
  look_twice(10, 3);
  look_twice(61, 37);
  look_twice(drawn_int("n", 11, 60), drawn_int("batch", 4, 20));
}

PICTURE_OF_PASS {
  const Signals rows = scene_rows(Scene::marbles, dft_scene_size);
  const Signals spectra = half_spectrum(rows);
  const DeviceArray<cufftComplex> bins(elements<cufftComplex>(spectra));
  const auto samples = DeviceArray<cufftReal>::poisoned(rows.values.size());
  exercise::preview(bins.data(), samples.data(), rows.n[0], rows.batch);
  show_signals("the half spectrum of each row, still there afterwards", bins.download(), spectra);
  show_signals("the preview, not divided by n", samples.download(), rows, {0, 1.0 * rows.n[0]});
}
