#include <cufft.h>

#include <algorithm>
#include <harness/cuda.hpp>
#include <harness/device_array.hpp>
#include <harness/fft.hpp>
#include <harness/fft_picture.hpp>

namespace exercise {
std::vector<cufftComplex> half_spectra(cufftReal* samples, int n, int batch);
}

using namespace harness;

namespace {

void transform(int n, int batch) {
  trial(fmt::format("n = {} and batch = {}", n, batch), [&] {
    const Signals input = real_signals({n}, batch);
    const DeviceArray<cufftReal> samples(elements<cufftReal>(input));
    SignalOptions options;
    options.advice = "The plan is told the number of real samples, n, and the type CUFFT_R2C.";
    const std::vector<cufftComplex> bins = exercise::half_spectra(samples.data(), n, batch);
    if (std::all_of(bins.begin(), bins.end(), [](cufftComplex bin) { return bin.x == 0; })) {
      options.advice = "The real parts are missing. Each bin is a whole complex number.";
    } else if (value_of(bins.back()) == Complex()) {
      options.advice +=
          " The last bin is zero: does the download count sizeof(cufftComplex) bytes for each?";
    }
    require_signals(bins, half_spectrum(input), options);
    require_call("cufftExecR2C", "It does half the work of a complex transform.");
  });
}

}  // namespace

TEST_CASE("an even size") { transform(16, 1); }

TEST_CASE("an odd size") { transform(61, 1); }

TEST_CASE("a batch") {
  transform(16, 3);
  transform(61, 37);
  transform(2, 5);
  transform(drawn_int("n", 17, 60), drawn_int("batch", 6, 20));
}

PICTURE_OF_PASS {
  const Signals rows = scene_rows(Scene::lighthouse);
  const DeviceArray<cufftReal> samples(elements<cufftReal>(rows));
  show_signals("before", rows);
  show_signals("the half spectrum of each row",
               exercise::half_spectra(samples.data(), rows.n[0], rows.batch),
               {Holds::half_spectrum, rows.n, rows.batch});
}
