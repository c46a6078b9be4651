#include <cufft.h>

#include <harness/device_array.hpp>
#include <harness/fft.hpp>
#include <harness/fft_layout.hpp>
#include <harness/fft_picture.hpp>

#include "method.hpp"

namespace exercise {
void transform_film(cufftComplex* frames, cufftComplex* spectra, int width, int height, int count);
}

using namespace harness;
using namespace many;

namespace {

Work transform(int width, int height, int count) {
  const Signals film = complex_signals({height, width}, count);
  const DeviceArray<cufftComplex> frames(elements<cufftComplex>(film));
  const auto spectra = DeviceArray<cufftComplex>::poisoned(frames.size());
  Work work;
  explain_layout({{height, width}, {}, {}, fft_layout::Type::c2c, count}, [&] {
    work = work_of(
        [&] { exercise::transform_film(frames.data(), spectra.data(), width, height, count); });
    require_signals(spectra.download(), forward_dft(film));
  });
  return work;
}

}  // namespace

TEST_CASE("frames of any size") {
  trial("6 frames of 5x4", [] { transform(5, 4, 6); });
  trial("5 frames of 12x7", [] { transform(12, 7, 5); });
  trial("11 frames of 9x16", [] { transform(9, 16, 11); });
  trial("1 frame of 12x7", [] { transform(12, 7, 1); });
  const int count = drawn_int("count", 2, 10);
  const Size size = drawn_size();
  trial(fmt::format("{} frames of {}x{}", count, size.width, size.height),
        [&] { transform(size.width, size.height, count); });
}

#ifdef WORKBOOK_CPU_DEVICE
TEST_CASE("one execution does them all, and a wait at the end") {
  trial("", [] {
    require_method(transform(12, 7, 5));
    require_call("cufftPlanMany", "It is the call that this chapter is about.");
  });
}
#endif

PICTURE_OF_PASS {
  const Signals volume = scene_volume(Scene::marbles);
  const int count = volume.n[0];
  const Signals bins(Holds::spectrum, {volume.n[1], volume.n[2]}, count);
  const DeviceArray<cufftComplex> frames(elements<cufftComplex>(volume));
  const auto spectra = DeviceArray<cufftComplex>::poisoned(frames.size());
  exercise::transform_film(frames.data(), spectra.data(), bins.n[1], bins.n[0], count);
  show_signals("a film", volume);
  show_signals("the spectrum of each frame", spectra.download(), bins);
}
