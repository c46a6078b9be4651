// Everything about a picture but its samples: what a Reader finds, and what write() is told.
#pragma once

#include <img/metadata.hpp>
#include <img/sample_type.hpp>

#include <cstddef>
#include <optional>

namespace img {

// Both have the top row first, the machine's byte order and no padding.
enum class Layout {
  interleaved,  // sample (x, y, c) is at (y * width + x) * channels + c
  planar,       // sample (x, y, c) is at (c * height + y) * width + x
};

// What the first channels mean. Any others are extra samples.
enum class Photometric {
  // For writing. Three channels of uint8 or uint16 are RGB, and all else is min_is_black.
  automatic,
  min_is_black,
  min_is_white,  // shown inverted; the samples are always as stored
  rgb,
  cmyk,
  palette,  // one channel of indices into Metadata::colour_tables[0]
  lab,      // CIE L*a*b*, where the bits of a* and b* are those of signed numbers
  icc_lab,  // the same, with half of the type's range added to a* and b*
};

// Whether the first extra sample is opacity, and whether the colours were multiplied by it.
enum class Alpha { none, straight, premultiplied };

struct Resolution {
  enum class Unit { none, inch, centimetre };  // with none, only the ratio means something
  double x_pixels_per_unit = 1;
  double y_pixels_per_unit = 1;
  Unit unit = Unit::none;

  static Resolution from_pixel_size_um(double width_um, double height_um) {
    return {1e4 / width_um, 1e4 / height_um, Unit::centimetre};
  }

  // The size of one pixel in micrometres, or 0 if there is no unit.
  double pixel_width_um() const { return unit_um() / x_pixels_per_unit; }
  double pixel_height_um() const { return unit_um() / y_pixels_per_unit; }
  double unit_um() const { return unit == Unit::inch ? 25400 : unit == Unit::centimetre ? 1e4 : 0; }
};

struct Description {
  int width = 0;
  int height = 0;
  int channels = 0;
  SampleType sample_type = SampleType::uint8;
  Layout layout = Layout::interleaved;  // a Reader calls a single channel planar
  Photometric photometric = Photometric::automatic;
  Alpha alpha = Alpha::none;
  std::optional<Resolution> resolution{};

  // The number of slices. `channels` counts every plane of a stack: channel c of slice z at time
  // point t is plane (t * depth + z) * channels_per_slice() + c.
  int depth = 1;

  // How a viewer should turn the picture, as TIFF and Exif number it: 1 to 8, where 1 is not at
  // all. Samples are always in the order in which they are stored.
  int orientation = 1;

  int time_points = 1;
  Metadata metadata{};

  // What the whole file offers to choose from. Ignored in writing.
  int pages = 1;
  int slices = 1;
  int frames = 1;
  int series = 1;

  int channels_per_slice() const { return channels / depth / time_points; }
  std::size_t sample_count() const { return static_cast<std::size_t>(width) * height * channels; }
  std::size_t size_bytes() const { return sample_count() * bytes_of(sample_type); }
};

// The description of the same picture after convert_samples().
Description with_type(Description picture, SampleType type);

enum class Format { tiff, png, bmp, jpeg, csv, pgm, ppm, npy };

// Whether the format holds only what a screen can show: one slice of 8 or 16 bits, in grey or RGB.
constexpr bool is_for_viewing(Format format) {
  return format == Format::png || format == Format::bmp || format == Format::pgm ||
         format == Format::ppm;
}

// "TIFF", "PNG" and so on.
const char* name_of(Format format);

}  // namespace img
