#include <harness/fft_layout.hpp>

#include "method.hpp"
#include "placed_signals.hpp"

namespace exercise {
void transform_columns(dmem::D_data<cufftComplex> image, dmem::D_data<cufftComplex> spectra);
void transform_columns_to_rows(dmem::D_data<cufftComplex> image,
                               dmem::D_data<cufftComplex> spectra);
}  // namespace exercise

using namespace harness;
using namespace many;

namespace {

enum class Into { columns, rows };

Work transform(Into into, int width, int height) {
  const bool turned = into == Into::rows;
  const Signals columns = complex_signals({height}, width);
  const PitchedImage<cufftComplex> image({width, height}, columns, in_columns);
  const auto spectra =
      PitchedImage<cufftComplex>::poisoned(turned ? Size{height, width} : Size{width, height});
  fft_layout::Layout wanted{{height},
                            {{height}, image.pitch_elements(), 1},
                            {{height}, spectra.pitch_elements(), 1},
                            fft_layout::Type::c2c,
                            width};
  if (turned) std::swap(wanted.output.stride, wanted.output.distance);
  const auto answer = turned ? exercise::transform_columns_to_rows : exercise::transform_columns;
  Work work;
  explain_layout(wanted, [&] {
    work = work_of([&] { answer(image.view(), spectra.view()); });
    spectra.require_holds(forward_dft(columns), turned ? in_rows : in_columns);
  });
  return work;
}

}  // namespace

TEST_CASE("columns into columns") {
  trial("11x6 pixels", [] { transform(Into::columns, 11, 6); });
  trial("70x13 pixels", [] { transform(Into::columns, 70, 13); });
  const Size drawn = drawn_size();
  trial(fmt::format("{}x{} pixels", drawn.width, drawn.height),
        [&] { transform(Into::columns, drawn.width, drawn.height); });
}

TEST_CASE("columns into rows") {
  trial("11x6 pixels", [] { transform(Into::rows, 11, 6); });
  trial("70x13 pixels", [] { transform(Into::rows, 70, 13); });
  const Size drawn = drawn_size();
  trial(fmt::format("{}x{} pixels", drawn.width, drawn.height),
        [&] { transform(Into::rows, drawn.width, drawn.height); });
}

#ifdef WORKBOOK_CPU_DEVICE
TEST_CASE("one execution each, and a wait at the end") {
  trial("into columns", [] { require_method(transform(Into::columns, 11, 6)); });
  trial("into rows", [] { require_method(transform(Into::rows, 11, 6)); });
}
#endif

PICTURE_OF_PASS {
  const Signals rows = scene_rows(Scene::lighthouse);
  const PitchedImage<cufftComplex> image(scene_size, rows, in_rows);
  const auto spectra = PitchedImage<cufftComplex>::poisoned(scene_size);
  exercise::transform_columns(image.view(), spectra.view());
  show_signals("the image", rows);
  show_logarithm("the spectrum of each column", {spectra.magnitudes()},
                 "Frequency 0 is at the top.");
}
