// From the shapes and pitches of two images to a layout, and which images a plan then accepts.
#include "planes.hpp"

namespace dmem::detail {
namespace {

// The channels lie one below another, so rows and channels are both evenly spaced, and one batch
// covers them all.
FftLayout layout_for(FftType type, const Planes& image, const Planes& spectrum, FftAxes axes) {
  require_usable(image, "FftPlan");
  require_usable(spectrum, "FftPlan");
  const Shape shape = image.shape;
  const Shape wanted{type.is_real ? shape.w / 2 + 1 : shape.w, shape.h, shape.ch};
  if (!(spectrum.shape == wanted)) {
    throw std::invalid_argument(std::string("FftPlan: the spectrum of a ") +
                                (type.is_real ? "real" : "complex") + " image of " + shape.text() +
                                " is " + wanted.text() + ", and this one is " +
                                spectrum.shape.text() + " (width x height x channels)");
  }
  const int rank = rank_of(axes);
  const auto dimensions = [&](long long row) {
    const long long all[] = {shape.ch, shape.h, row};
    return std::vector<long long>(all + 3 - rank, all + 3);
  };
  const long long rows = static_cast<long long>(shape.rows());
  const long long rows_in_one = rank == 1 ? 1 : rank == 2 ? shape.h : rows;
  const auto storage = [&](const Planes& planes) {
    const auto row = static_cast<long long>(planes.pitch_bytes / planes.sample_bytes);
    return FftStorage{dimensions(row), 1, row * rows_in_one};
  };
  return {dimensions(shape.w), rows / rows_in_one, storage(image), storage(spectrum)};
}

void require_planned(const Planes& planned, const Planes& given, const char* side, FftStep step) {
  require_open(given.ptr, name_of(step));
  if (given.shape == planned.shape && given.pitch_bytes == planned.pitch_bytes) return;
  throw std::invalid_argument(std::string(name_of(step)) + ": the plan was made for " + side +
                              " of " + text_of(planned) + ", and this one is " + text_of(given));
}

}  // namespace

ImageFft::ImageFft(FftType type, const Planes& image, const Planes& spectrum, FftAxes axes,
                   const FftOptions& options)
    : FftCore(type, layout_for(type, image, spectrum, axes), options),
      image_(image),
      spectrum_(spectrum) {}

void ImageFft::run(FftStep step, const Planes& image, const Planes& spectrum, cudaStream_t stream) {
  if (is_open()) {
    require_planned(image_, image, "an image", step);
    require_planned(spectrum_, spectrum, "a spectrum", step);
  }
  FftCore::run(step, image.ptr, spectrum.ptr, stream);
}

void require_half_spectrum(const Planes& spectrum, int w) {
  require_usable(spectrum, "real_view");
  if (w >= 1 && w / 2 + 1 == spectrum.shape.w) return;
  throw std::invalid_argument("real_view: a spectrum of " + spectrum.shape.text() +
                              " is not that of a real image " + std::to_string(w) +
                              " wide, which has w / 2 + 1 columns");
}

}  // namespace dmem::detail
