#include <cufft.h>

#include <algorithm>
#include <dmem/d_mem.hpp>
#include <harness/fft.hpp>
#include <harness/fft_layout.hpp>
#include <harness/fft_picture.hpp>

#include "method.hpp"

using dmem::D_mem;

namespace exercise {
void transform_planes(const D_mem<float>& image, D_mem<cufftComplex>& spectra);
void restore_planes(D_mem<cufftComplex>& spectra, D_mem<float>& image);
}  // namespace exercise

using namespace harness;
using namespace many;
using fft_layout::Type;

namespace {

// The host's side of a D_mem is planar and packed, as Signals are.
template <typename T>
D_mem<T> to_device(const std::vector<T>& samples, int width, int height, int channels) {
  D_mem<T> memory;
  memory.open_2d(width, height, channels);
  std::copy(samples.begin(), samples.end(), memory.h_data.ptr);
  memory.h2d();
  return memory;
}

template <typename T>
D_mem<T> poisoned(int width, int height, int channels) {
  return to_device(poisoned_image<T>({width, height}, channels).samples, width, height, channels);
}

template <typename T>
std::vector<T> to_host(D_mem<T>& memory) {
  memory.d2h();
  const dmem::H_data<T>& host = memory.h_data;
  return {host.ptr, host.ptr + static_cast<std::size_t>(host.w) * host.h * host.ch};
}

template <typename T>
fft_layout::Spacing spacing_of(const D_mem<T>& memory) {
  const auto row = static_cast<fft_layout::Index>(memory.d_data.pitch / sizeof(T));
  return {{memory.d_data.h, row}, 1, memory.d_data.h * row};
}

// d2h() leaves the padding behind, so the spacing of wrong values on the host is not the plan's.
SignalOptions without_padding() {
  SignalOptions options;
  options.picked_out = true;
  options.advice = "Each signal is a channel. Count each side's pitch in its own elements.";
  return options;
}

Work forward(int width, int height, int channels) {
  const Signals planes = real_signals({height, width}, channels);
  const auto image = to_device(elements<float>(planes), width, height, channels);
  auto spectra = poisoned<cufftComplex>(width / 2 + 1, height, channels);
  Work work;
  explain_layout({{height, width}, spacing_of(image), spacing_of(spectra), Type::r2c, channels},
                 [&] {
                   work = work_of([&] { exercise::transform_planes(image, spectra); });
                   require_signals(to_host(spectra), half_spectrum(planes), without_padding());
                 });
  return work;
}

Work back(int width, int height, int channels) {
  const Signals planes = real_signals({height, width}, channels);
  auto spectra =
      to_device(elements<cufftComplex>(half_spectrum(planes)), width / 2 + 1, height, channels);
  auto image = poisoned<float>(width, height, channels);
  Work work;
  explain_layout(
      {{height, width}, spacing_of(spectra), spacing_of(image), Type::c2r, channels}, [&] {
        work = work_of([&] { exercise::restore_planes(spectra, image); });
        require_signals(to_host(image), scaled(planes, width * height), without_padding());
      });
  return work;
}

// 128 floats fill a pitch of 512 bytes, and their 65 bins need a larger one.
void for_each_shape(Work (*transform)(int, int, int)) {
  trial("3 channels of 13x6", [&] { transform(13, 6, 3); });
  trial("5 channels of 10x7", [&] { transform(10, 7, 5); });
  trial("2 channels of 128x3", [&] { transform(128, 3, 2); });
  with_drawn_shape([&](Size size, int channels) { transform(size.width, size.height, channels); });
}

}  // namespace

TEST_CASE("from planes to half spectra") { for_each_shape(forward); }

TEST_CASE("from half spectra to planes") { for_each_shape(back); }

#ifdef WORKBOOK_CPU_DEVICE
TEST_CASE("one execution each, and a wait at the end") {
  trial("forward", [] { require_method(forward(13, 6, 3)); });
  trial("back", [] { require_method(back(13, 6, 3)); });
}
#endif

PICTURE_OF_PASS {
  const auto [width, height] = scene_size;
  const Signals planes = scene_signals(Scene::balloons, 3);
  const auto image = to_device(elements<float>(planes), width, height, 3);
  auto spectra = poisoned<cufftComplex>(width / 2 + 1, height, 3);
  exercise::transform_planes(image, spectra);
  show_signals("the image", planes);
  show_signals("the half spectra of its planes", to_host(spectra),
               {Holds::half_spectrum, planes.n, 3});
  auto restored = poisoned<float>(width, height, 3);
  exercise::restore_planes(spectra, restored);
  show_signals("the way back, not normalised", to_host(restored), planes,
               {0, 1.0 * width * height});
}
