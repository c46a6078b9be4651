// How a TIFF page stores its pixels, and how they become samples. They keep their stored values,
// except in a page of one bit, which arrives as it looks.
#pragma once

#include <img/description.hpp>

#include "tiff/handle.hpp"

#include <array>
#include <vector>

namespace img {

class TiffPixels {
 public:
  // Of the current page. Refuses what cannot be read.
  explicit TiffPixels(TiffHandle& tiff);

  // As stored.
  int bits = 0;
  int samples_per_pixel = 0;
  bool separate_planes = false;
  bool is_ycbcr = false;

  // As delivered.
  int channels = 0;
  SampleType type = SampleType::uint8;
  Photometric photometric = Photometric::min_is_black;
  Alpha alpha = Alpha::none;

  // Of one strip or tile.
  int stored_channels() const { return separate_planes ? 1 : samples_per_pixel; }
  int delivered_channels() const { return separate_planes ? 1 : channels; }

  bool need_no_unpacking() const;

  // Part of one row of `plane`, which starts at a whole byte.
  void unpack(const std::uint8_t* stored, std::size_t pixels, int plane, std::uint8_t* out) const;

 private:
  void choose_type(int sample_format);
  void read_palette(TiffHandle& tiff);

  // Only for one bit.
  bool inverted_ = false;
  std::vector<std::array<std::uint8_t, 3>> palette_;
};

}  // namespace img
