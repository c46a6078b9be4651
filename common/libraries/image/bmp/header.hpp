// What the several generations of BMP header say, in one form.
#pragma once

#include "io/bytes.hpp"

#include <array>

namespace img {

inline constexpr std::uint32_t bmp_file_header_bytes = 14;
inline constexpr std::uint32_t bmp_info_header_bytes = 40;

struct BmpHeader {
  std::int64_t width = 0;
  std::int64_t height = 0;
  int bits_per_pixel = 0;
  bool top_down = false;
  bool run_length_coded = false;
  std::size_t pixels_offset = 0;
  std::int32_t x_pixels_per_metre = 0;
  std::int32_t y_pixels_per_metre = 0;
  std::size_t profile_offset = 0;  // of an ICC profile, which a version 5 header may embed
  std::size_t profile_bytes = 0;

  // Up to 8 bits a pixel.
  std::size_t palette_offset = 0;
  int palette_entries = 0;
  int palette_entry_bytes = 0;

  // From 16 bits a pixel: red, green, blue and alpha. Each is one run of ones, or zero.
  std::array<std::uint32_t, 4> masks{};
};

// Refuses a coding that the decoder cannot read. The size is as declared, and may be absurd.
BmpHeader read_bmp_header(Bytes head);

inline std::size_t bmp_pitch_bytes(int width, int bits_per_pixel) {
  return (static_cast<std::size_t>(width) * bits_per_pixel + 31) / 32 * 4;
}

}  // namespace img
