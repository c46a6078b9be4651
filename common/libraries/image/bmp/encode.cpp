// One channel goes through a palette, three are plain BGR, and four are BGRA under masks.
#include "bmp/header.hpp"
#include "io/encoder.hpp"

#include <algorithm>
#include <limits>
#include <vector>

namespace img {
namespace {

constexpr std::uint32_t v4_header_bytes = 108;

bool has_length_unit(const Description& picture) {
  return picture.resolution && picture.resolution->unit != Resolution::Unit::none;
}

std::uint32_t palette_entry(const Description& picture, std::size_t index) {
  if (picture.photometric != Photometric::palette) return 0x010101 * index;
  const ColourTable& table = picture.metadata.colour_tables[0];
  const TableColour entry = table[std::min(index, table.size() - 1)];
  return (entry.red >> 8) << 16 | (entry.green >> 8) << 8 | entry.blue >> 8;
}

std::vector<std::uint8_t> header_for(const Description& picture, std::size_t pitch_bytes) {
  const bool indexed = picture.channels == 1;
  const bool masked = picture.channels == 4;
  const std::size_t info_bytes = masked ? v4_header_bytes : bmp_info_header_bytes;
  const std::size_t pixels_offset = bmp_file_header_bytes + info_bytes + (indexed ? 256 * 4 : 0);
  const std::size_t file_bytes = pixels_offset + pitch_bytes * picture.height;
  if (file_bytes > std::numeric_limits<std::uint32_t>::max()) {
    throw std::invalid_argument("a BMP cannot be larger than 4 GiB");
  }
  const Density density = density_of(
      has_length_unit(picture) ? *picture.resolution : Resolution{72, 72, Resolution::Unit::inch});

  std::vector<std::uint8_t> header{'B', 'M'};
  const auto append = [&](std::uint32_t value, int bytes = 4) {
    for (int i = 0; i < bytes; ++i) header.push_back(value >> 8 * i);
  };
  append(file_bytes);
  append(0);  // reserved
  append(pixels_offset);
  append(info_bytes);
  append(picture.width);
  append(picture.height);
  append(1, 2);                     // planes
  append(8 * picture.channels, 2);  // bits a pixel
  append(masked ? 3 : 0);           // bit fields, or no compression
  append(file_bytes - pixels_offset);
  append(density.x);
  append(density.y);
  append(indexed ? 256 : 0);  // colours used
  append(0);                  // colours needed
  if (masked) {
    for (const std::uint32_t mask : {0xff0000U, 0xff00U, 0xffU, 0xff000000U}) append(mask);
    append(0x73524742);  // "sRGB", which leaves the rest of the header unused
  }
  for (std::size_t i = 0; indexed && i < 256; ++i) append(palette_entry(picture, i));
  header.resize(pixels_offset);
  return header;
}

}  // namespace

Features encode_bmp(const Description& picture, const Raster& raster, const Sink& sink) {
  require_plain_picture(picture, Format::bmp);
  if (picture.channels == 2 || picture.channels > 4) {
    throw std::invalid_argument("a BMP holds 1, 3 or 4 channels, not " +
                                std::to_string(picture.channels));
  }
  if (picture.sample_type != SampleType::uint8) {
    throw std::invalid_argument(std::string("a BMP holds uint8 samples, not ") +
                                name_of(picture.sample_type));
  }
  const std::size_t pitch_bytes = bmp_pitch_bytes(picture.width, 8 * picture.channels);
  const std::vector<std::uint8_t> header = header_for(picture, pitch_bytes);
  sink(header.data(), header.size());

  std::vector<std::uint8_t> row(pitch_bytes);
  const std::size_t used_bytes = raster.size_bytes(raster.row(0));
  for (int y = picture.height - 1; y >= 0; --y) {
    raster.get(raster.row(y), row.data());
    for (std::size_t i = 0; picture.channels > 1 && i < used_bytes; i += picture.channels) {
      std::swap(row[i], row[i + 2]);
    }
    sink(row.data(), row.size());
  }

  Features kept = has_length_unit(picture) ? feature::resolution : Features{};
  if (picture.channels == 4) kept |= feature::alpha;
  if (picture.photometric == Photometric::palette) kept |= feature::colour_tables;
  return kept;
}

}  // namespace img
