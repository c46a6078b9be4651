#include <img/compose.hpp>

#include <algorithm>
#include <limits>
#include <stdexcept>
#include <string>

namespace img {
namespace {

constexpr std::uint8_t white = 255;

int checked_length(std::int64_t pixels) {
  if (pixels > std::numeric_limits<int>::max()) {
    throw std::invalid_argument("a side of " + std::to_string(pixels) + " pixels is too long");
  }
  return static_cast<int>(pixels);
}

std::uint8_t over_white(int sample, int alpha) {
  return (sample * alpha + white * (255 - alpha) + 127) / 255;
}

}  // namespace

Image8 to_rgb(Image8 image) {
  if (image.channels == 3) return image;
  if (image.channels < 1 || image.channels > 4) {
    throw std::invalid_argument("a picture with " + std::to_string(image.channels) +
                                " channels cannot be shown as RGB");
  }
  const bool grey = image.channels <= 2;
  const bool has_alpha = image.channels % 2 == 0;
  Image8 rgb(image.width, image.height, 3);
  for (int y = 0; y < image.height; ++y) {
    for (int x = 0; x < image.width; ++x) {
      const int alpha = has_alpha ? image.at(x, y, image.channels - 1) : 255;
      for (int c = 0; c < 3; ++c) rgb.at(x, y, c) = over_white(image.at(x, y, grey ? 0 : c), alpha);
    }
  }
  return rgb;
}

Image8 enlarge(const Image8& image, int factor) {
  if (factor < 1) {
    throw std::invalid_argument("cannot enlarge by a factor of " + std::to_string(factor));
  }
  Image8 large(checked_length(std::int64_t{image.width} * factor),
               checked_length(std::int64_t{image.height} * factor), image.channels);
  for (int y = 0; y < large.height; ++y) {
    for (int x = 0; x < large.width; ++x) {
      for (int c = 0; c < large.channels; ++c) {
        large.at(x, y, c) = image.at(x / factor, y / factor, c);
      }
    }
  }
  return large;
}

Image8 side_by_side(const std::vector<Image8>& images, int gap) {
  if (images.empty()) throw std::invalid_argument("there are no pictures to put side by side");
  if (gap < 0) throw std::invalid_argument("the gap between pictures cannot be negative");
  std::int64_t width = -gap;
  int height = 0;
  for (const Image8& image : images) {
    width += std::int64_t{image.width} + gap;
    height = std::max(height, image.height);
  }

  Image8 sheet(checked_length(width), height, 3, white);
  std::size_t left_bytes = 0;
  for (const Image8& image : images) {
    const Image8 rgb = to_rgb(image);
    for (int y = 0; y < rgb.height; ++y) {
      std::copy_n(rgb.data() + y * rgb.row_bytes(), rgb.row_bytes(),
                  sheet.data() + y * sheet.row_bytes() + left_bytes);
    }
    left_bytes += rgb.row_bytes() + std::size_t{3} * gap;
  }
  return sheet;
}

}  // namespace img
