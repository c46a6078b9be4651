// From the shapes and pitches of two images to a layout, and which images a plan then accepts.
#include "planes.hpp"

namespace dmem::detail {
namespace {

// One batch covers all planes, so its signals must be evenly spaced, and so must a volume's rows.
void require_even_spacing(const Planes& planes, int rank) {
  if (planes.is_stacked() || rank == 2) return;
  if (rank == 3 && planes.plane_bytes() % planes.pitch_bytes == 0) return;
  throw std::invalid_argument("FftPlan: the rows of " + text_of(planes) +
                              " are not evenly spaced from one plane to the next; " +
                              "transform the planes one by one, or copy the view");
}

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
  const auto dimensions = [&](long long column, long long row) {
    const long long all[] = {shape.ch, column, row};
    return std::vector<long long>(all + 3 - rank, all + 3);
  };
  const long long rows = static_cast<long long>(shape.rows());
  const long long rows_in_one = rank == 1 ? 1 : rank == 2 ? shape.h : rows;
  const auto storage = [&](const Planes& planes) {
    require_even_spacing(planes, rank);
    const auto row = static_cast<long long>(planes.pitch_bytes / planes.sample_bytes);
    if (planes.is_stacked()) return FftStorage{dimensions(shape.h, row), 1, row * rows_in_one};
    const auto plane = static_cast<long long>(planes.plane_bytes() / planes.sample_bytes);
    if (rank == 2) return FftStorage{dimensions(shape.h, row), 1, plane};
    return FftStorage{dimensions(plane / row, row), 1, plane * shape.ch};
  };
  return {dimensions(shape.h, shape.w), rows / rows_in_one, storage(image), storage(spectrum)};
}

void require_planned(const Planes& planned, const Planes& given, const char* side, FftStep step) {
  require_open(given.ptr, name_of(step));
  if (given.shape == planned.shape && have_same_pitches(given, planned)) return;
  throw std::invalid_argument(std::string(name_of(step)) + ": the plan was made for " + side +
                              " of " + text_of(planned) + ", and this one is " + text_of(given));
}

}  // namespace

ImageFft::ImageFft(FftType type, const Planes& image, const Planes& spectrum, FftAxes axes,
                   const FftOptions& options)
    : FftCore(type, layout_for(type, image, spectrum, axes), options),
      image_(image),
      spectrum_(spectrum) {}

void ImageFft::run(FftStep step, const Planes& image, const Planes& spectrum, StreamRef stream) {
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
