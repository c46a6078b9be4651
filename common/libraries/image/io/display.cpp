#include "io/display.hpp"

#include "io/encoder.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

namespace img {
namespace {

// Each part from 0 to 1.
using Rgb = std::array<double, 3>;

// ImageJ blends no more than this either.
constexpr int most_blended_channels = 7;

// Where the value lies in the range, from 0 to 1.
double share_of(double value, const DisplayRange& range) {
  // Halved, so that no difference overflows.
  const double share = (value / 2 - range.low / 2) / (range.high / 2 - range.low / 2);
  return std::isnan(share) ? 0 : std::clamp(share, 0.0, 1.0);
}

// TIFF's Lab is relative to the white of D50. The matrix includes the adaptation to sRGB's white.
Rgb srgb_from_lab(double lightness, double a, double b) {
  const auto linear = [](double t) {
    constexpr double knee = 6.0 / 29;
    return t > knee ? t * t * t : 3 * knee * knee * (t - 4.0 / 29);
  };
  const double middle = (lightness + 16) / 116;
  const double x = 0.96422 * linear(middle + a / 500);
  const double y = linear(middle);
  const double z = 0.82521 * linear(middle - b / 200);
  Rgb rgb{3.1338561 * x - 1.6168667 * y - 0.4906146 * z,
          -0.9787684 * x + 1.9161415 * y + 0.0334540 * z,
          0.0719453 * x - 0.2289914 * y + 1.4052427 * z};
  for (double& part : rgb) {
    part = part <= 0.0031308 ? 12.92 * part : 1.055 * std::pow(part, 1 / 2.4) - 0.055;
  }
  return rgb;
}

class Renderer {
 public:
  Renderer(const Description& picture, const void* samples, bool stretch)
      : picture_(picture),
        raster_(picture, samples),
        has_tables_(picture.metadata.colour_tables.size() ==
                    static_cast<std::size_t>(picture.channels_per_slice())),
        colours_(count_colours()),
        full_range_{0, with_sample_type(picture.sample_type,
                                        [](auto zero) {
                                          using T = decltype(zero);
                                          return std::is_integral_v<T>
                                                     ? double{std::numeric_limits<T>::max()}
                                                     : 1;
                                        })},
        stored_(make_buffer(raster_.sample_bytes() * picture.width * row_channels())),
        values_(static_cast<std::size_t>(picture.width) * row_channels()) {
    choose_ranges(stretch && picture.sample_type != SampleType::uint8);
  }

  Image8 render() {
    Image8 image(picture_.width, picture_.height, 3);
    std::uint8_t* out = image.data();
    for (int y = 0; y < picture_.height; ++y) {
      load_row(y);
      for (std::size_t i = 0; i < values_.size(); i += row_channels()) {
        double opacity = has_alpha() ? share_of(values_[i + colours_], full_range_) : 1;
        for (const double part : colour_at(&values_[i], opacity)) {
          *out++ = std::lround(255 * (share_of(part, {0, 1}) * opacity + 1 - opacity));
        }
      }
    }
    return image;
  }

 private:
  bool has_alpha() const { return picture_.alpha != Alpha::none; }
  int row_channels() const { return colours_ + has_alpha(); }

  int count_colours() const {
    const int explained = colour_channels(picture_.photometric);
    if (explained > 1 || has_alpha()) return explained;
    return std::min(has_tables_ ? most_blended_channels : 3, picture_.channels_per_slice());
  }

  void load_row(int y) {
    raster_.get({y, 0, picture_.width, 0, row_channels()}, stored_.get());
    convert_samples(stored_.get(), picture_.sample_type, values_.data(), SampleType::float64,
                    values_.size());
  }

  // Measurements may use any part of their type. Channels with tables of their own are stretched
  // one by one, and others together, so that a photograph keeps its colours.
  void choose_ranges(bool stretch) {
    ranges_.assign(colours_, {HUGE_VAL, -HUGE_VAL});
    const double nodata = picture_.metadata.nodata.value_or(NAN);
    for (int y = 0; stretch && y < picture_.height; ++y) {
      load_row(y);
      for (std::size_t i = 0; i < values_.size(); i += row_channels()) {
        for (int c = 0; c < colours_; ++c) {
          const double value = values_[i + c];
          if (!std::isfinite(value) || std::abs(value - nodata) <= 1e-7 * std::abs(value)) continue;
          DisplayRange& range = ranges_[has_tables_ ? c : 0];
          range = {std::min(range.low, value), std::max(range.high, value)};
        }
      }
    }
    if (!has_tables_) ranges_.assign(colours_, DisplayRange(ranges_[0]));
    const std::vector<DisplayRange>& stated = picture_.metadata.display_ranges;
    for (std::size_t c = 0; c < ranges_.size(); ++c) {
      DisplayRange& range = ranges_[c];
      const bool unit = is_floating(picture_.sample_type) && range.low >= 0 && range.high <= 1;
      if (unit || range.low >= range.high) range = full_range_;
      if (c < stated.size() && stated[c].low < stated[c].high) range = stated[c];
    }
  }

  Rgb colour_at(const double* pixel, double& opacity) const {
    const Photometric model = picture_.photometric;
    if (model == Photometric::lab || model == Photometric::icc_lab) return from_lab(pixel);
    if (has_tables_ && colour_channels(model) == 1) return from_tables(pixel, opacity);
    Rgb rgb{};
    for (int c = 0; c < std::min(colours_, 3); ++c) {
      double share = share_of(pixel[c], ranges_[c]);
      if (picture_.alpha == Alpha::premultiplied && opacity > 0) share /= opacity;
      if (model == Photometric::min_is_white) share = 1 - share;
      if (model == Photometric::cmyk) share = (1 - share) * (1 - share_of(pixel[3], ranges_[3]));
      rgb[c] = share;
    }
    return colours_ == 1 ? Rgb{rgb[0], rgb[0], rgb[0]} : rgb;
  }

  // A palette's samples are indices. Any other table is spread over the channel's display range.
  Rgb from_tables(const double* pixel, double& opacity) const {
    Rgb sum{};
    for (int c = 0; c < colours_; ++c) {
      const ColourTable& table = picture_.metadata.colour_tables[c];
      const double last = table.size() - 1.0;
      const bool indexed =
          picture_.photometric == Photometric::palette &&
          (picture_.sample_type != SampleType::uint8 || picture_.metadata.display_ranges.empty());
      const DisplayRange range = indexed ? DisplayRange{0, last} : ranges_[c];
      const TableColour entry = table[std::lround(share_of(pixel[c], range) * last)];
      sum[0] += (entry.red >> 8) / 255.0;
      sum[1] += (entry.green >> 8) / 255.0;
      sum[2] += (entry.blue >> 8) / 255.0;
      opacity *= entry.alpha / 65535.0;
    }
    return sum;
  }

  Rgb from_lab(const double* pixel) const {
    if (is_floating(picture_.sample_type)) return srgb_from_lab(pixel[0], pixel[1], pixel[2]);
    const double count = std::ldexp(1, 8 * static_cast<int>(raster_.sample_bytes()));
    const auto bits = [&](double value) { return value < 0 ? value + count : value; };
    const auto chroma = [&](double value) {
      const bool offset = picture_.photometric == Photometric::icc_lab;
      const double centred = offset               ? value - count / 2
                             : value >= count / 2 ? value - count
                                                  : value;
      return centred * 256 / count;
    };
    return srgb_from_lab(bits(pixel[0]) * 100 / (count - 1), chroma(bits(pixel[1])),
                         chroma(bits(pixel[2])));
  }

  const Description& picture_;
  Raster raster_;
  bool has_tables_;
  int colours_;  // the channels that are shown, before any alpha
  DisplayRange full_range_;
  Buffer stored_;
  std::vector<double> values_;  // of one row
  std::vector<DisplayRange> ranges_;
};

}  // namespace

Image8 render_rgb(const Description& picture, const void* samples, bool stretch) {
  return Renderer(picture, samples, stretch).render();
}

Image8 turned_upright(Image8 rgb, int orientation) {
  if (orientation == 1) return rgb;
  const bool transposed = orientation >= 5;
  const bool mirror_x = orientation % 4 >= 2;
  const bool mirror_y = (orientation - 1) % 4 >= 2;
  Image8 turned(transposed ? rgb.height : rgb.width, transposed ? rgb.width : rgb.height, 3);
  for (int y = 0; y < turned.height; ++y) {
    for (int x = 0; x < turned.width; ++x) {
      const int u = mirror_x ? turned.width - 1 - x : x;
      const int v = mirror_y ? turned.height - 1 - y : y;
      std::copy_n(transposed ? &rgb.at(v, u) : &rgb.at(u, v), 3, &turned.at(x, y));
    }
  }
  return turned;
}

}  // namespace img
