#include "tiff/raw_page.hpp"

#include "tiff/stack.hpp"

#include <algorithm>

namespace img {

RawPageFormat::Signature RawPageFormat::signature_of(const TiffDirectory& directory) {
  return {directory.integer(TIFFTAG_COMPRESSION, COMPRESSION_NONE),
          directory.integer(TIFFTAG_FILLORDER, FILLORDER_MSB2LSB),
          directory.count(TIFFTAG_TILEWIDTH),
          directory.integer(TIFFTAG_IMAGEWIDTH, 0),
          directory.integer(TIFFTAG_IMAGELENGTH, 0),
          directory.integer(TIFFTAG_IMAGEDEPTH, 1),
          directory.integer(TIFFTAG_BITSPERSAMPLE, 1),
          directory.integer(TIFFTAG_SAMPLEFORMAT, SAMPLEFORMAT_UINT),
          directory.integer(TIFFTAG_SAMPLESPERPIXEL, 1),
          directory.integer(TIFFTAG_PLANARCONFIG, PLANARCONFIG_CONTIG),
          directory.integer(TIFFTAG_PHOTOMETRIC, 0) == PHOTOMETRIC_YCBCR};
}

RawPageFormat::RawPageFormat(const TiffDirectory& directory, const TiffPage& page)
    : shape_(page.shape()), planes_(page.pixels().separate_planes ? shape_.planes : 1) {
  const Signature found = signature_of(directory);
  if (found[0] == COMPRESSION_NONE && found[1] == FILLORDER_MSB2LSB && found[2] == 0 &&
      page.pixels().need_no_unpacking() && !page.pixels().is_ycbcr) {
    signature_ = found;
  }
}

std::vector<StoredRows> RawPageFormat::rows_of(const TiffDirectory& directory,
                                               int first_plane) const {
  if (!signature_ || signature_of(directory) != *signature_) return {};
  const std::uint64_t height = shape_.height;
  const std::uint64_t strip_rows =
      std::min(directory.integer(TIFFTAG_ROWSPERSTRIP, height), height);
  if (strip_rows == 0) return {};
  const std::uint64_t strips_per_plane = (height - 1) / strip_rows + 1;
  if (directory.count(TIFFTAG_STRIPOFFSETS) != strips_per_plane * planes_) return {};

  const int channels = shape_.planes / planes_;
  const std::uint64_t row_bytes = bytes_of(shape_.type) * shape_.width * channels;
  const bool swapped =
      directory.is_little_endian() != machine_is_little_endian && bytes_of(shape_.type) > 1;
  const std::vector<std::uint64_t> offsets = directory.integers(TIFFTAG_STRIPOFFSETS);
  std::vector<StoredRows> found;
  for (std::size_t strip = 0; strip < offsets.size(); ++strip) {
    const int plane = first_plane + strip / strips_per_plane;
    const int y = strip % strips_per_plane * strip_rows;
    const int rows = std::min(strip_rows, height - y);
    if (offsets[strip] == 0) return {};  // it was never written
    directory.file().require(offsets[strip], rows * row_bytes);
    if (y > 0 && offsets[strip] == found.back().offset + found.back().count * row_bytes) {
      found.back().count += rows;
    } else {
      found.push_back(
          {{y, 0, static_cast<int>(shape_.width), plane, channels}, rows, swapped, offsets[strip]});
    }
  }
  return found;
}

std::vector<StoredRows> RawPageFormat::rows_after(const TiffDirectory& directory,
                                                  std::int64_t count, int first_plane) const {
  std::vector<StoredRows> found = rows_of(directory, first_plane);
  const std::uint64_t plane_bytes =
      bytes_of(shape_.type) * shape_.width * shape_.height * (shape_.planes / planes_);
  bool in_one_piece = found.size() == static_cast<std::size_t>(planes_);
  for (std::size_t i = 1; in_one_piece && i < found.size(); ++i) {
    in_one_piece = found[i].offset == found[0].offset + i * plane_bytes;
  }
  if (!in_one_piece) refuse_description("calls for more pages than the file has");
  const std::uint64_t page_bytes = plane_bytes * planes_;
  if (static_cast<std::uint64_t>(count) >=
      (directory.file().size() - found[0].offset) / page_bytes) {
    refuse_description("calls for page " + std::to_string(count) + ", but the file is cut short");
  }
  for (StoredRows& rows : found) rows.offset += count * page_bytes;
  return found;
}

}  // namespace img
