#include <cufft.h>

#include <harness/cuda.hpp>
#include <harness/device_array.hpp>
#include <harness/fft.hpp>
#include <harness/fft_picture.hpp>
#include <harness/launch_checks.hpp>

namespace exercise {
void mirror_spectrum(const cufftComplex* half, cufftComplex* full, int n, int batch);
}

using namespace harness;

namespace {

void mirror(int n, int batch, const char* advice) {
  trial(fmt::format("n = {} and batch = {}", n, batch), [&] {
    const Signals input = real_signals({n}, batch);
    const DeviceArray<cufftComplex> half(elements<cufftComplex>(half_spectrum(input)));
    const auto full = DeviceArray<cufftComplex>::poisoned(input.values.size());
    exercise::mirror_spectrum(half.data(), full.data(), n, batch);
    SignalOptions options;
    options.advice = advice;
    require_signals(full.download(), forward_dft(input), options);
  });
}

}  // namespace

TEST_CASE("an even size") {
  mirror(16, 1, "Bin n-k is the conjugate of bin k: its imaginary part has the other sign.");
}

TEST_CASE("an odd size") {
  mirror(13, 1,
         "An odd size has no Nyquist bin to mirror about: the last stored bin has a partner too. "
         "Bin k is the conjugate of bin n-k.");
}

TEST_CASE("batches, and the smallest sizes") {
  const char* advice = "Half spectra are n/2+1 bins apart, and whole ones n.";
  for (const int n : {61, 64, 1, 2, 3}) mirror(n, 7, advice);
  mirror(drawn_int("n", 17, 60), drawn_int("batch", 8, 20), advice);
}

#ifdef WORKBOOK_CPU_DEVICE
TEST_CASE("every launch is checked, and has a sensible shape") {
  require_sound_launches([](Size size) {
    const std::size_t count = static_cast<std::size_t>(size.width) * size.height;
    const auto half = DeviceArray<cufftComplex>::poisoned(count);
    const auto full = DeviceArray<cufftComplex>::poisoned(count);
    exercise::mirror_spectrum(half.data(), full.data(), size.width, size.height);
  });
}
#endif

PICTURE_OF_PASS {
  const Signals rows = scene_rows(Scene::lighthouse, dft_scene_size);
  const Signals halves = half_spectrum(rows);
  const DeviceArray<cufftComplex> half(elements<cufftComplex>(halves));
  const auto full = DeviceArray<cufftComplex>::poisoned(rows.values.size());
  exercise::mirror_spectrum(half.data(), full.data(), rows.n[0], rows.batch);
  show_signals("a picture", rows);
  show_signals("the half spectrum of each row", halves);
  show_signals("the whole spectra", full.download(), {Holds::spectrum, rows.n, rows.batch});
}
