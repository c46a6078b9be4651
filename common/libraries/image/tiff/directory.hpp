// The tags of one TIFF directory, as they are in the file. libtiff decodes the pixels, but it drops
// ImageJ's colour tables and second descriptions, rounds resolutions to float, and only warns of a
// tag that the file's end has cut off. Exif and the index of an MPO have this form too.
#pragma once

#include "io/input.hpp"

#include <vector>

namespace img {

// Those that libtiff's headers do not name in every supported version.
namespace tiff_tag {
enum : std::uint16_t {
  pixel_scale = 33550,
  metamorph_planes = 33629,
  tie_points = 33922,
  transformation = 34264,
  geo_keys = 34735,
  geo_key_numbers = 34736,
  geo_key_text = 34737,
  gdal_metadata = 42112,
  gdal_nodata = 42113,
  imagej_byte_counts = 50838,
  imagej_metadata = 50839,
  rpc = 50844,
};
}  // namespace tiff_tag

class TiffDirectory {
 public:
  // The file's first directory, and another of the same file.
  explicit TiffDirectory(const Input& file);
  TiffDirectory at(std::uint64_t offset) const;

  const Input& file() const { return *file_; }
  bool is_little_endian() const { return little_; }
  std::uint64_t offset() const { return offset_; }
  std::uint64_t size_bytes() const { return table_.size(); }
  std::uint64_t next_offset() const;  // 0 after the last

  // Throws if the values of a standard tag lie past the file's end.
  void require_complete() const;

  // A tag that is absent has no values.
  std::uint64_t count(int tag) const;
  std::uint64_t integer(int tag, std::uint64_t otherwise) const;  // the first
  std::vector<std::uint64_t> integers(int tag) const;
  std::vector<double> numbers(int tag) const;
  std::string bytes(int tag) const;

  // Up to the first zero byte. Micro-Manager, and this library, may write a description twice.
  std::string text(int tag, int occurrence = 0) const;

 private:
  struct Entry {
    int tag = 0;
    int type = 0;
    std::uint64_t count = 0;
    std::uint64_t size_bytes = 0;
    std::size_t field = 0;  // where in the table the values are, or their offset
  };

  TiffDirectory(const Input& file, bool little, int offset_bytes)
      : file_(&file), little_(little), offset_bytes_(offset_bytes) {}
  void load(std::uint64_t offset);
  Entry find(int tag, int occurrence = 0) const;
  std::string values_of(const Entry& entry, std::uint64_t most_bytes = UINT64_MAX) const;
  std::uint64_t number_in(std::string_view bytes, std::size_t at, int count) const {
    return Bytes(bytes).number(at, count, little_);
  }

  const Input* file_;
  bool little_ = false;
  int offset_bytes_ = 4;  // 8 in a BigTIFF
  std::uint64_t offset_ = 0;
  std::string table_;
  std::vector<Entry> entries_;
};

// From 1 to 8. Damaged Exif does no harm to the picture, and counts as upright.
int exif_orientation(std::string_view exif);

}  // namespace img
