// Any file as 8-bit RGB, for looking at.
#include <img/compose.hpp>
#include <img/files.hpp>

#include "io/encoder.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <stdexcept>

namespace img {
namespace {

// The values that are shown as 0 and 255.
struct Range {
  double low, high;

  std::uint8_t shown(double value) const {
    // Halved, so that no difference overflows.
    const double share = (value / 2 - low / 2) / (high / 2 - low / 2);
    return std::isnan(share) ? 0 : std::lround(std::clamp(share, 0.0, 1.0) * 255);
  }
};

template <typename T>
constexpr Range full_range{0, std::is_integral_v<T> ? double{std::numeric_limits<T>::max()} : 1};

// A picture that was made to be seen keeps its brightness. Measurements, which may use any part of
// their type, are stretched from their least to their greatest value.
template <typename T>
Range range_for(const T* samples, std::size_t count, Format format) {
  if (std::is_same_v<T, std::uint8_t> || format == Format::png) return full_range<T>;
  Range found{HUGE_VAL, -HUGE_VAL};
  for (std::size_t i = 0; i < count; ++i) {
    const double value = samples[i];
    if (std::isfinite(value)) found = {std::min(found.low, value), std::max(found.high, value)};
  }
  const bool unit = std::is_floating_point_v<T> && found.low >= 0 && found.high <= 1;
  return unit || found.low >= found.high ? full_range<T> : found;
}

// The colour channels, then alpha if there is any.
template <typename T>
Image8 narrowed(Reader& reader, int colours) {
  const Description& found = reader.description();
  const Buffer buffer = make_buffer(found.size_bytes());
  reader.read(buffer.get(), found.size_bytes(), Layout::planar);
  const T* samples = reinterpret_cast<const T*>(buffer.get());
  const std::size_t pixels = static_cast<std::size_t>(found.width) * found.height;
  const Range range = range_for(samples, pixels * colours, reader.format());

  Image8 image(found.width, found.height, colours + (found.alpha != Alpha::none));
  for (int c = 0; c < image.channels; ++c) {
    const Range& used = c < colours ? range : full_range<T>;
    for (std::size_t i = 0; i < pixels; ++i) {
      image.samples[i * image.channels + c] = used.shown(samples[c * pixels + i]);
    }
  }
  return image;
}

// To grey or RGB, with straight alpha if any.
Image8 in_plain_colours(const Image8& image, const Description& found) {
  const bool has_alpha = found.alpha != Alpha::none;
  const int stored = image.channels - has_alpha;
  const int colours = stored == 1 ? 1 : 3;
  Image8 plain(image.width, image.height, colours + has_alpha);
  for (int y = 0; y < image.height; ++y) {
    for (int x = 0; x < image.width; ++x) {
      const int alpha = has_alpha ? image.at(x, y, stored) : 255;
      if (has_alpha) plain.at(x, y, colours) = alpha;
      for (int c = 0; c < std::min(colours, stored); ++c) {
        int value = image.at(x, y, c);
        if (found.alpha == Alpha::premultiplied && alpha > 0) {
          value = std::min(255, (value * 255 + alpha / 2) / alpha);
        }
        if (found.photometric == Photometric::min_is_white) value = 255 - value;
        if (found.photometric == Photometric::cmyk) {
          value = ((255 - value) * (255 - image.at(x, y, 3)) + 127) / 255;
        }
        plain.at(x, y, c) = value;
      }
    }
  }
  return plain;
}

Image8 upright(Image8 rgb, int orientation) {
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

}  // namespace

Image8 read_rgb(Reader& reader) {
  const Description& found = reader.description();
  if (std::int64_t{found.width} * found.height > max_rgb_pixels) {
    throw std::runtime_error("cannot read " + reader.path() + ": " + std::to_string(found.width) +
                             " x " + std::to_string(found.height) +
                             " pixels are more than the limit of " +
                             std::to_string(max_rgb_pixels));
  }
  const bool bands = found.photometric == Photometric::min_is_black && found.alpha == Alpha::none;
  const int colours =
      bands ? std::min(3, found.channels / found.depth) : colour_channels(found.photometric);
  const Image8 image = with_sample_type(
      found.sample_type, [&](auto zero) { return narrowed<decltype(zero)>(reader, colours); });
  return upright(to_rgb(in_plain_colours(image, found)), found.orientation);
}

Image8 read_rgb(const std::string& path, const ReadOptions& options) {
  Reader reader(path, options);
  return read_rgb(reader);
}

}  // namespace img
