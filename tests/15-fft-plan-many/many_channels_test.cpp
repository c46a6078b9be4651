#include <cufft.h>

#include <harness/device_array.hpp>
#include <harness/fft.hpp>
#include <harness/fft_layout.hpp>
#include <harness/fft_picture.hpp>

#include "method.hpp"

namespace exercise {
void transform_channels(float* pixels, cufftComplex* spectra, int width, int height, int channels);
}

using namespace harness;
using namespace many;

namespace {

Work transform(int width, int height, int channels) {
  const int bins = width / 2 + 1;
  const img::Image<float> picture = test_image<float>({width, height}, channels);
  const Signals expected = half_spectrum(signals_of(picture));
  const DeviceArray<float> pixels(picture.samples);
  const auto spectra = DeviceArray<cufftComplex>::poisoned(expected.values.size());
  const fft_layout::Layout wanted{{height, width},
                                  {{height, width}, channels, 1},
                                  {{height, bins}, 1, fft_layout::Index{height} * bins},
                                  fft_layout::Type::r2c,
                                  channels};
  Work work;
  explain_layout(wanted, [&] {
    work = work_of([&] {
      exercise::transform_channels(pixels.data(), spectra.data(), width, height, channels);
    });
    require_signals(spectra.download(), expected);
  });
  return work;
}

}  // namespace

TEST_CASE("red, green and blue") {
  trial("9x6 pixels", [] { transform(9, 6, 3); });
}

TEST_CASE("any number of channels") {
  trial("1 channel of 7x5", [] { transform(7, 5, 1); });
  trial("4 channels of 10x7", [] { transform(10, 7, 4); });
  trial("23 channels of 6x5", [] { transform(6, 5, 23); });
  with_drawn_shape([](Size size, int channels) { transform(size.width, size.height, channels); });
}

#ifdef WORKBOOK_CPU_DEVICE
TEST_CASE("one execution does them all, and a wait at the end") {
  trial("", [] { require_method(transform(9, 6, 3)); });
}
#endif

PICTURE_OF_PASS {
  const auto picture = scene<float>(Scene::marbles, 3);
  const Signals bins(Holds::half_spectrum, {picture.height, picture.width}, 3);
  const DeviceArray<float> pixels(picture.samples);
  const auto spectra = DeviceArray<cufftComplex>::poisoned(bins.values.size());
  exercise::transform_channels(pixels.data(), spectra.data(), picture.width, picture.height, 3);
  show("the picture", picture);
  show_signals("the half spectra of its red, green and blue", spectra.download(), bins);
}
