// One page of a TIFF, decoded by libtiff block by block. A block is a tile, or a strip, which is a
// tile as wide as the page.
#pragma once

#include "io/decoder.hpp"
#include "tiff/file.hpp"
#include "tiff/pixels.hpp"

namespace img {

class TiffPage {
 public:
  // Makes the directory at `offset` libtiff's current one, which it must stay while this is used.
  TiffPage(TiffFile& file, std::uint64_t offset);

  const Shape& shape() const { return shape_; }
  const TiffPixels& pixels() const { return pixels_; }

  // Refuses a page whose blocks are missing, could not hold what it declares, or would take more
  // than `max_bytes` to decode.
  void check_complete(const Input& input, std::uint64_t max_bytes);

  // Only the blocks that the raster wants.
  void decode(const Raster& raster, int first_plane);

 private:
  struct Block {
    std::uint32_t index;
    int plane, x, y;
    int columns, rows;  // the part inside the page
    std::uint64_t size_bytes;
  };
  template <typename Visit>
  void for_each_block(const Visit& visit) const;
  bool is_unwritten(const Block& block) const;
  double value_of_unwritten(const Block& block);
  void fill(const Block& block, Run run, const Raster& raster);
  void read_block(const Block& block, std::uint8_t* out);
  void decode_through_rgba(const Raster& raster, int first_plane);

  TiffFile& file_;
  std::uint64_t offset_;
  TiffHandle& tiff_;
  TiffPixels pixels_;
  Shape shape_;
  int compression_;
  bool tiled_;
  bool through_rgba_ = false;
  std::int64_t block_width_ = 0;
  std::int64_t block_height_ = 0;
  std::uint64_t block_row_bytes_ = 0;
  std::optional<TiffDirectory> directory_;  // read for the first unwritten block
};

}  // namespace img
