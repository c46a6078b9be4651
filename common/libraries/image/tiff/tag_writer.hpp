// A TIFF's header and directories, in the machine's byte order. libtiff cannot write them as ImageJ
// needs them: it puts directories between the pages' samples, and refuses both a table of 256
// colours on deeper samples and a second description.
#pragma once

#include <tiffio.h>

#include <cstdint>
#include <string>
#include <vector>

namespace img {

struct TiffTag {
  std::uint16_t id;
  std::uint16_t type;
  std::string values;
};
using TiffTags = std::vector<TiffTag>;

template <typename T>
std::string raw_bytes(const std::vector<T>& values) {
  const auto* first = reinterpret_cast<const char*>(values.data());
  return {first, first + sizeof(T) * values.size()};
}

// A tag with no values is left out of the file.
TiffTag short_tag(std::uint16_t id, const std::vector<std::uint16_t>& values);
TiffTag long_tag(std::uint16_t id, const std::vector<std::uint32_t>& values);
TiffTag double_tag(std::uint16_t id, const std::vector<double>& values);
TiffTag text_tag(std::uint16_t id, const std::string& text);
TiffTag rational_tag(std::uint16_t id, double value);  // the nearest fraction

struct TiffPages {
  bool big_tiff = false;
  TiffTags of_first{};
  TiffTags of_each{};  // whose values are stored once
  std::size_t count = 0;
  std::size_t strips_each = 0;
  std::vector<std::uint64_t> strip_offsets{};
  std::vector<std::uint64_t> strip_bytes{};

  // The start of the file. Its length does not depend on the strips' offsets and sizes.
  std::string serialise() const;
  std::size_t size_bytes() const;
};

}  // namespace img
