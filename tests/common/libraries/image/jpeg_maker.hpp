// JPEG files made by calling libjpeg directly.
#pragma once

#include "support.hpp"

#include <cstdio>
#include <cstdlib>

// This needs <cstdio> before it.
#include <jpeglib.h>

// At 300 by 150 pixels an inch, with Exif that says to turn it clockwise.
inline std::string make_jpeg(img::Image8 image, bool progressive = false) {
  constexpr JOCTET exif[] = {'E', 'x', 'i', 'f', 0, 0, 'M', 'M', 0, 42, 0, 0, 0, 8, 0, 1,
                             1,   18,  0,   3,   0, 0, 0,   1,   0, 6,  0, 0, 0, 0, 0, 0};
  jpeg_compress_struct info{};
  jpeg_error_mgr errors{};
  info.err = jpeg_std_error(&errors);
  jpeg_create_compress(&info);
  unsigned char* bytes = nullptr;
  unsigned long size = 0;
  jpeg_mem_dest(&info, &bytes, &size);
  info.image_width = image.width;
  info.image_height = image.height;
  info.input_components = image.channels;
  info.in_color_space = image.channels == 1   ? JCS_GRAYSCALE
                        : image.channels == 3 ? JCS_RGB
                                              : JCS_CMYK;
  jpeg_set_defaults(&info);
  jpeg_set_quality(&info, 100, TRUE);
  if (progressive) jpeg_simple_progression(&info);
  info.density_unit = 1;
  info.X_density = 300;
  info.Y_density = 150;
  jpeg_start_compress(&info, TRUE);
  jpeg_write_marker(&info, JPEG_APP0 + 1, exif, sizeof exif);
  for (int y = 0; y < image.height; ++y) {
    JSAMPROW row = &image.at(0, y);
    jpeg_write_scanlines(&info, &row, 1);
  }
  jpeg_finish_compress(&info);
  jpeg_destroy_compress(&info);
  std::string file(bytes, bytes + size);
  std::free(bytes);
  return file;
}

// A grey picture of 2 x 2, whose index lists `second` as a picture of that kind.
inline std::string make_mpo(const std::string& second, std::uint32_t kind) {
  std::string file = make_jpeg(img::Image8(2, 2, 1, 10));
  std::string index = "MM";
  const auto append = [&](std::size_t value, int count) {
    while (count-- > 0) index += static_cast<char>(value >> 8 * count);
  };
  constexpr std::size_t index_bytes = 58;
  append(42, 2), append(8, 4), append(1, 2);
  append(0xb002, 2), append(7, 2), append(32, 4), append(26, 4), append(0, 4);
  append(0x030000, 4), append(0, 4), append(0, 8);
  append(kind, 4), append(second.size(), 4), append(file.size() - 2 + index_bytes, 4), append(0, 4);
  const std::string marker{'\xff', '\xe2', 0, index_bytes + 6, 'M', 'P', 'F', 0};
  return file.insert(2, marker + index) + second;
}
