// One page of a TIFF, read block by block. A block is a tile, or a strip, which is a tile as wide
// as the page.
#pragma once

#include "io/decoder.hpp"
#include "tiff/pixels.hpp"

namespace img {

class TiffPage {
 public:
  // Makes the directory at `offset` libtiff's current one, which it must stay while this is used.
  TiffPage(TiffHandle& tiff, Bytes file, std::uint64_t offset, bool keep_indices,
           std::uint64_t max_bytes);

  const Description& description() const { return description_; }

  // Past 4 GiB, ImageJ writes a single directory, and further pages straight after the first one's
  // samples. This stands for the page that is `count` after the first.
  void skip_pages(std::int64_t count);

  // Refuses a page whose blocks are missing, or could not hold what it declares.
  void check_complete();

  void decode(const Raster& raster, int first_channel);

 private:
  struct Block {
    std::uint32_t index;
    int plane, x, y;
    int columns, rows;  // the part inside the page
    std::uint64_t size_bytes;
  };
  template <typename Visit>
  void for_each_block(const Visit& visit) const;
  void read_block(const Block& block, std::uint8_t* out);
  void decode_through_rgba(const Raster& raster, int first_channel);

  TiffHandle& tiff_;
  Bytes file_;
  TiffPixels pixels_;
  Description description_;
  int compression_;
  bool tiled_;
  bool through_rgba_ = false;
  std::int64_t block_width_ = 0;
  std::int64_t block_height_ = 0;
  std::uint64_t block_row_bytes_ = 0;
  std::uint64_t shift_bytes_ = 0;
};

}  // namespace img
