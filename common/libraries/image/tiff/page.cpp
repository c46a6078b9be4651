#include "tiff/page.hpp"

#include <algorithm>
#include <cstring>

namespace img {
namespace {

TiffHandle& select_directory(TiffHandle& tiff, std::uint64_t offset) {
  if (tiff.call(TIFFCurrentDirOffset) != offset) tiff.call_checked(TIFFSetSubDirectory, offset);
  return tiff;
}

// The most bytes that one stored byte can stand for, or 0 if there is no useful bound.
std::uint64_t best_ratio(int compression) {
  switch (compression) {
    case COMPRESSION_NONE:
      return 1;
    case COMPRESSION_PACKBITS:
      return 64;
    case COMPRESSION_DEFLATE:
    case COMPRESSION_ADOBE_DEFLATE:
      return best_deflate_ratio;
    case COMPRESSION_LZW:
    case COMPRESSION_JPEG:
      return 4096;
    default:
      return 0;
  }
}

std::optional<Resolution> page_resolution(TiffHandle& tiff) {
  const int code = tiff.field<std::uint16_t>(TIFFTAG_RESOLUTIONUNIT).value_or(RESUNIT_INCH);
  Resolution::Unit unit = Resolution::Unit::none;
  if (code == RESUNIT_INCH) unit = Resolution::Unit::inch;
  if (code == RESUNIT_CENTIMETER) unit = Resolution::Unit::centimetre;
  const float x = tiff.field<float>(TIFFTAG_XRESOLUTION).value_or(0);
  return resolution_of(x, tiff.field<float>(TIFFTAG_YRESOLUTION).value_or(x), unit);
}

}  // namespace

TiffPage::TiffPage(TiffHandle& tiff, Bytes file, std::uint64_t offset, bool keep_indices,
                   std::uint64_t max_bytes)
    : tiff_(select_directory(tiff, offset)),
      file_(file),
      pixels_(tiff, keep_indices),
      compression_(tiff.field<std::uint16_t>(TIFFTAG_COMPRESSION).value_or(COMPRESSION_NONE)),
      tiled_(tiff.call(TIFFIsTiled) != 0) {
  const auto length = [&](std::uint32_t tag) { return tiff.field<std::uint32_t>(tag).value_or(0); };
  description_ = declared_shape(length(TIFFTAG_IMAGEWIDTH), length(TIFFTAG_IMAGELENGTH),
                                pixels_.channels, pixels_.type, max_bytes);
  description_.layout = pixels_.separate_planes ? Layout::planar : Layout::interleaved;
  description_.photometric = pixels_.photometric;
  description_.alpha = pixels_.alpha;
  description_.resolution = page_resolution(tiff);
  description_.orientation =
      std::clamp<int>(tiff.field<std::uint16_t>(TIFFTAG_ORIENTATION).value_or(1), 1, 8);

  if (length(TIFFTAG_IMAGEDEPTH) > 1) {
    throw std::runtime_error("a TIFF with several slices in one page is not supported");
  }
  if (TIFFIsCODECConfigured(compression_) == 0) {
    throw std::runtime_error("this libtiff cannot decode compression " +
                             std::to_string(compression_));
  }
  if (pixels_.is_ycbcr) {
    through_rgba_ = compression_ != COMPRESSION_JPEG || pixels_.separate_planes;
    if (!through_rgba_) tiff.call_checked(TIFFSetField, TIFFTAG_JPEGCOLORMODE, JPEGCOLORMODE_RGB);
  }

  const std::int64_t strip_rows = length(TIFFTAG_ROWSPERSTRIP);
  const std::int64_t height = description_.height;
  block_width_ = tiled_ ? length(TIFFTAG_TILEWIDTH) : description_.width;
  block_height_ =
      tiled_ ? length(TIFFTAG_TILELENGTH) : std::min(strip_rows == 0 ? height : strip_rows, height);
  // A tile may be larger than its page, but by a bounded amount.
  constexpr std::uint64_t any_tile_bytes = 1 << 24;
  declared_shape(block_width_, block_height_, pixels_.delivered_channels(), pixels_.type,
                 std::max(max_bytes, any_tile_bytes));
  block_row_bytes_ = (block_width_ * pixels_.stored_channels() * pixels_.bits + 7) / 8;
  if (!through_rgba_ &&
      tiff.call(tiled_ ? TIFFTileRowSize64 : TIFFScanlineSize64) != block_row_bytes_) {
    throw std::runtime_error("the TIFF's rows are not as long as its tags say");
  }
}

template <typename Visit>
void TiffPage::for_each_block(const Visit& visit) const {
  const int planes = pixels_.separate_planes ? pixels_.samples_per_pixel : 1;
  std::uint32_t index = 0;
  for (int plane = 0; plane < planes; ++plane) {
    for (std::int64_t y = 0; y < description_.height; y += block_height_) {
      for (std::int64_t x = 0; x < description_.width; x += block_width_) {
        const int columns = std::min(block_width_, description_.width - x);
        const int rows = std::min(block_height_, description_.height - y);
        // A tile at an edge is stored whole, but the last strip is not.
        visit(Block{index++, plane, static_cast<int>(x), static_cast<int>(y), columns, rows,
                    block_row_bytes_ * (tiled_ ? block_height_ : rows)});
      }
    }
  }
}

void TiffPage::skip_pages(std::int64_t count) {
  const std::uint64_t first = tiff_.call(TIFFGetStrileOffset, 0);
  std::uint64_t page_bytes = 0;
  for_each_block([&](const Block& block) {
    if (compression_ != COMPRESSION_NONE || tiled_ || through_rgba_ ||
        tiff_.call(TIFFGetStrileOffset, block.index) != first + page_bytes) {
      throw std::runtime_error("the file has fewer pages than its description says");
    }
    page_bytes += block.size_bytes;
  });
  file_.require(first, page_bytes);
  if (__builtin_mul_overflow(page_bytes, count, &shift_bytes_)) refuse_too_little_data();
  file_.require(first + page_bytes, shift_bytes_);
}

void TiffPage::check_complete() {
  const std::uint64_t ratio = best_ratio(compression_) * (through_rgba_ ? 3 : 1);
  for_each_block([&](const Block& block) {
    const std::uint64_t offset = tiff_.call(TIFFGetStrileOffset, block.index);
    const std::uint64_t stored_bytes = tiff_.call(TIFFGetStrileByteCount, block.index);
    // libtiff makes up an uncompressed block's length where it finds it implausible.
    if (ratio == 1) file_.require(offset, block.size_bytes);
    file_.require(offset, ratio == 1 ? 0 : stored_bytes);
    if (compression_ == COMPRESSION_OJPEG) return;  // whose data may be elsewhere
    if (offset == 0 || stored_bytes == 0 ||
        (ratio != 0 && block.size_bytes / ratio > stored_bytes)) {
      refuse_too_little_data();
    }
  });
}

void TiffPage::read_block(const Block& block, std::uint8_t* out) {
  const auto size = static_cast<tmsize_t>(block.size_bytes);
  if (shift_bytes_ == 0) {
    const auto read = tiled_ ? TIFFReadEncodedTile : TIFFReadEncodedStrip;
    if (tiff_.call(read, block.index, out, size) != size) tiff_.fail();
  } else {
    // libtiff may reorder the bits of what it is given, so it gets a copy.
    const std::uint64_t offset = tiff_.call(TIFFGetStrileOffset, block.index) + shift_bytes_;
    const std::uint8_t* stored = file_.range(offset, size);
    std::vector<std::uint8_t> copy(stored, stored + size);
    tiff_.call_checked(TIFFReadFromUserBuffer, block.index, copy.data(), size, out, size);
  }
  tiff_.require_no_damage();
}

void TiffPage::decode(const Raster& raster, int first_channel) {
  if (through_rgba_) return decode_through_rgba(raster, first_channel);
  const int channels = pixels_.delivered_channels();
  const bool as_stored = pixels_.need_no_unpacking();
  const Buffer stored = make_buffer(block_row_bytes_ * block_height_);
  const Buffer unpacked = make_buffer(block_width_ * channels * bytes_of(pixels_.type));
  for_each_block([&](const Block& block) {
    Run run{block.y, block.x, block.columns, first_channel + block.plane, channels};
    if (as_stored && !tiled_ && raster.is_contiguous(run)) {
      return read_block(block, raster.address(run));
    }
    read_block(block, stored.get());
    for (int row = 0; row < block.rows; ++row, ++run.y) {
      const std::uint8_t* samples = stored.get() + row * block_row_bytes_;
      if (!as_stored) pixels_.unpack(samples, block.columns, block.plane, unpacked.get());
      raster.put(run, as_stored ? samples : unpacked.get());
    }
  });
}

// Only this interface of libtiff undoes the subsampling of YCbCr outside a JPEG.
void TiffPage::decode_through_rgba(const Raster& raster, int first_channel) {
  const int width = description_.width;
  const Buffer buffer = make_buffer(sizeof(std::uint32_t) * width * description_.height);
  auto* pixel = reinterpret_cast<std::uint32_t*>(buffer.get());
  // Asked for the page's own orientation, it leaves the order as stored.
  tiff_.call_checked(TIFFReadRGBAImageOriented, width, description_.height, pixel,
                     description_.orientation, 1);
  tiff_.require_no_damage();
  std::vector<std::uint8_t> row(std::size_t{3} * width);
  for (int y = 0; y < description_.height; ++y) {
    for (std::size_t i = 0; i < row.size(); i += 3, ++pixel) {
      row[i] = TIFFGetR(*pixel);
      row[i + 1] = TIFFGetG(*pixel);
      row[i + 2] = TIFFGetB(*pixel);
    }
    raster.put({y, 0, width, first_channel, 3}, row.data());
  }
}

}  // namespace img
