// What reading and writing ImageJ's metadata share. Its description is a Java properties file. Its
// tag 50839 has the rest: "IJIJ", a type and a count for each kind of block, and then the blocks,
// whose lengths are in tag 50838.
#pragma once

#include <algorithm>
#include <cstdint>
#include <string_view>

namespace img {

enum ImageJBlock : std::uint32_t {
  imagej_magic = 0x494a494a,   // "IJIJ"
  imagej_info = 0x696e666f,    // "info": UTF-16
  imagej_labels = 0x6c61626c,  // "labl": UTF-16, a block for each page
  imagej_ranges = 0x72616e67,  // "rang": two doubles for each channel
  imagej_luts = 0x6c757473,    // "luts": 256 reds, greens and blues, a block for each channel
};

// tifffile and this library write this version. ImageJ itself writes its own.
inline constexpr std::string_view foreign_imagej_version = "1.11a";

// ImageJ holds int16 samples as uint16, and states display ranges in those.
inline constexpr double imagej_int16_offset = 32768;

// Whether a line of the description has a member of its own in Description or Metadata.
inline bool is_interpreted_key(std::string_view key) {
  constexpr std::string_view keys[] = {
      "ImageJ", "SCIFIO", "images",   "channels",  "slices", "frames",  "hyperstack",
      "order",  "unit",   "yunit",    "zunit",     "tunit",  "spacing", "vunit",
      "cfunit", "cf",     "zeroclip", "finterval", "min",    "max",     "name"};
  const bool coefficient = key.size() == 2 && key[0] == 'c' && key[1] >= '0' && key[1] <= '9';
  return coefficient || std::find(std::begin(keys), std::end(keys), key) != std::end(keys);
}

}  // namespace img
