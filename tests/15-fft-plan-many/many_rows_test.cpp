#include <harness/device_array.hpp>
#include <harness/fft_layout.hpp>

#include "method.hpp"
#include "placed_signals.hpp"

namespace exercise {
void transform_rows(dmem::D_data<float> image, dmem::D_data<cufftComplex> spectra);
void transform_rows_in_place(float* rows, int width, int height);
}  // namespace exercise

using namespace harness;
using namespace many;
using fft_layout::Type;

namespace {

Work between_images(int width, int height) {
  const int bins = width / 2 + 1;
  const Signals rows = real_signals({width}, height);
  const PitchedImage<float> image({width, height}, rows, in_rows);
  const auto spectra = PitchedImage<cufftComplex>::poisoned({bins, height});
  const fft_layout::Layout wanted{{width},
                                  {{width}, 1, image.pitch_elements()},
                                  {{bins}, 1, spectra.pitch_elements()},
                                  Type::r2c,
                                  height};
  Work work;
  explain_layout(wanted, [&] {
    work = work_of([&] { exercise::transform_rows(image.view(), spectra.view()); });
    spectra.require_holds(half_spectrum(rows), in_rows);
  });
  return work;
}

Work in_place(int width, int height) {
  const int bins = width / 2 + 1;
  const Signals rows = real_signals({width}, height);
  std::vector<cufftComplex> padded(static_cast<std::size_t>(bins) * height, poison<cufftComplex>());
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x) {
      cufftComplex& pair = padded[y * bins + x / 2];
      (x % 2 == 0 ? pair.x : pair.y) = static_cast<float>(rows.at(y, x).real());
    }
  }
  const DeviceArray<cufftComplex> buffer(padded);
  auto* floats = reinterpret_cast<float*>(buffer.data());
  Work work;
  explain_layout(
      {{width}, {{width}, 1, 2LL * bins}, {{bins}, 1, bins}, Type::r2c, height, true}, [&] {
        work = work_of([&] { exercise::transform_rows_in_place(floats, width, height); });
        require_signals(buffer.download(), half_spectrum(rows));
      });
  return work;
}

}  // namespace

TEST_CASE("rows of pitched images") {
  trial("13x5 pixels", [] { between_images(13, 5); });
  trial("16x7 pixels", [] { between_images(16, 7); });
  trial("130x3 pixels", [] { between_images(130, 3); });
  const Size drawn = drawn_size();
  trial(fmt::format("{}x{} pixels", drawn.width, drawn.height),
        [&] { between_images(drawn.width, drawn.height); });
}

TEST_CASE("rows in place") {
  trial("16x7 pixels", [] { in_place(16, 7); });
  trial("13x5 pixels", [] { in_place(13, 5); });
  const Size drawn = drawn_size();
  trial(fmt::format("{}x{} pixels", drawn.width, drawn.height),
        [&] { in_place(drawn.width, drawn.height); });
}

#ifdef WORKBOOK_CPU_DEVICE
TEST_CASE("one execution each, and a wait at the end") {
  trial("between images", [] { require_method(between_images(13, 5)); });
  trial("in place", [] { require_method(in_place(13, 5)); });
}
#endif

PICTURE_OF_PASS {
  const Signals rows = scene_rows(Scene::lighthouse);
  const PitchedImage<float> image(scene_size, rows, in_rows);
  const auto spectra =
      PitchedImage<cufftComplex>::poisoned({scene_size.width / 2 + 1, scene_size.height});
  exercise::transform_rows(image.view(), spectra.view());
  show_signals("the image", rows);
  show_logarithm("the half spectrum of each row", {spectra.magnitudes()},
                 "Frequency 0 is at the left edge.");
}
