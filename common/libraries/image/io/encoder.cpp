#include "io/encoder.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <stdexcept>

namespace img {

const char* name_of(Format format) {
  constexpr const char* names[] = {"TIFF", "PNG", "BMP", "JPEG", "CSV", "PGM", "PPM", "NPY"};
  return names[static_cast<int>(format)];
}

int colour_channels(Photometric photometric) {
  if (photometric == Photometric::cmyk) return 4;
  const bool lab = photometric == Photometric::lab || photometric == Photometric::icc_lab;
  return photometric == Photometric::rgb || lab ? 3 : 1;
}

// ImageJ opens no RGB page of any other type.
Photometric usual_photometric(int channels, SampleType type) {
  const bool rgb = channels == 3 && (type == SampleType::uint8 || type == SampleType::uint16);
  return rgb ? Photometric::rgb : Photometric::min_is_black;
}

Description validated(Description picture, Format format) {
  const auto require = [](bool holds, const std::string& otherwise) {
    if (!holds) throw std::invalid_argument(otherwise);
  };
  using std::to_string;
  require(picture.width > 0 && picture.height > 0 && picture.channels > 0,
          to_string(picture.width) + " x " + to_string(picture.height) + " pixels of " +
              to_string(picture.channels) + " channels are no picture");
  require(
      picture.depth > 0 && picture.time_points > 0 &&
          picture.channels % (std::int64_t{picture.depth} * picture.time_points) == 0,
      to_string(picture.channels) + " channels do not make " + to_string(picture.depth) +
          " slices" +
          (picture.time_points == 1 ? ""
                                    : " at " + to_string(picture.time_points) + " time points"));
  require(picture.orientation >= 1 && picture.orientation <= 8, "an orientation is 1 to 8");
  if (const auto& resolution = picture.resolution) {
    for (const double side : {resolution->x_pixels_per_unit, resolution->y_pixels_per_unit}) {
      require(side > 0 && std::isfinite(side), "a resolution is positive and finite");
    }
  }

  const int channels = picture.channels_per_slice();
  if (picture.photometric == Photometric::automatic) {
    const bool always_alpha = format == Format::png || format == Format::bmp;
    if (always_alpha && channels == 4 && picture.alpha == Alpha::none)
      picture.alpha = Alpha::straight;
    picture.photometric =
        usual_photometric(channels - (picture.alpha != Alpha::none), picture.sample_type);
  }
  const int needed = colour_channels(picture.photometric) + (picture.alpha != Alpha::none);
  require(channels >= needed, "the photometric and alpha call for " + to_string(needed) +
                                  " channels, but there are " + to_string(channels));
  return picture;
}

void require_plain_picture(const Description& picture, Format format) {
  const auto refuse = [&](const char* what) {
    throw std::invalid_argument(std::string("a ") + name_of(format) + " cannot hold " + what);
  };
  if (picture.depth > 1) refuse("a volume; `slice=N` reads one slice");
  if (picture.time_points > 1) refuse("a time series; `frame=N` reads one frame");
  if (picture.alpha == Alpha::premultiplied) refuse("premultiplied alpha");
}

Density density_of(const Resolution& resolution) {
  double scale = 1;
  if (resolution.unit == Resolution::Unit::inch) scale = 1 / 0.0254;
  if (resolution.unit == Resolution::Unit::centimetre) scale = 100;
  const auto whole = [&](double pixels) {
    constexpr double most = std::numeric_limits<std::int32_t>::max();
    return static_cast<std::uint32_t>(std::clamp(std::round(pixels * scale), 1.0, most));
  };
  return {whole(resolution.x_pixels_per_unit), whole(resolution.y_pixels_per_unit)};
}

}  // namespace img
