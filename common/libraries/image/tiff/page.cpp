#include "tiff/page.hpp"

#include <img/samples.hpp>

#include <algorithm>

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

}  // namespace

TiffPage::TiffPage(TiffFile& file, std::uint64_t offset)
    : file_(file),
      offset_(offset),
      tiff_(select_directory(file.handle(), offset)),
      pixels_(tiff_),
      compression_(tiff_.field<std::uint16_t>(TIFFTAG_COMPRESSION).value_or(COMPRESSION_NONE)),
      tiled_(tiff_.call(TIFFIsTiled) != 0) {
  const auto length = [&](std::uint32_t tag) {
    return tiff_.field<std::uint32_t>(tag).value_or(0);
  };
  shape_ = {length(TIFFTAG_IMAGEWIDTH), length(TIFFTAG_IMAGELENGTH), pixels_.channels,
            pixels_.type};
  shape_.require_at_most(INT64_MAX);

  if (length(TIFFTAG_IMAGEDEPTH) > 1) {
    throw std::runtime_error("a TIFF with several slices in one page is not supported");
  }
  if (TIFFIsCODECConfigured(compression_) == 0) {
    throw std::runtime_error("this libtiff cannot decode compression " +
                             std::to_string(compression_));
  }
  if (pixels_.is_ycbcr) {
    through_rgba_ = compression_ != COMPRESSION_JPEG || pixels_.separate_planes;
    if (!through_rgba_) tiff_.call_checked(TIFFSetField, TIFFTAG_JPEGCOLORMODE, JPEGCOLORMODE_RGB);
  }

  const std::int64_t strip_rows = length(TIFFTAG_ROWSPERSTRIP);
  const std::int64_t height = shape_.height;
  block_width_ = tiled_ ? length(TIFFTAG_TILEWIDTH) : shape_.width;
  block_height_ =
      tiled_ ? length(TIFFTAG_TILELENGTH) : std::min(strip_rows == 0 ? height : strip_rows, height);
  Shape{block_width_, block_height_, pixels_.channels, pixels_.type}.require_at_most(INT64_MAX);
  block_row_bytes_ = (block_width_ * pixels_.stored_channels() * pixels_.bits + 7) / 8;
  if (!through_rgba_ &&
      tiff_.call(tiled_ ? TIFFTileRowSize64 : TIFFScanlineSize64) != block_row_bytes_) {
    throw std::runtime_error("the TIFF's rows are not as long as its tags say");
  }
}

template <typename Visit>
void TiffPage::for_each_block(const Visit& visit) const {
  const int planes = pixels_.separate_planes ? pixels_.samples_per_pixel : 1;
  std::uint32_t index = 0;
  for (int plane = 0; plane < planes; ++plane) {
    for (std::int64_t y = 0; y < shape_.height; y += block_height_) {
      for (std::int64_t x = 0; x < shape_.width; x += block_width_) {
        const int columns = std::min(block_width_, shape_.width - x);
        const int rows = std::min(block_height_, shape_.height - y);
        // A tile at an edge is stored whole, but the last strip is not.
        visit(Block{index++, plane, static_cast<int>(x), static_cast<int>(y), columns, rows,
                    block_row_bytes_ * (tiled_ ? block_height_ : rows)});
      }
    }
  }
}

void TiffPage::check_complete(const Input& input, std::uint64_t max_bytes) {
  // A tile may be larger than its page, but by a bounded amount.
  if (tiled_) {
    Shape{block_width_, block_height_, pixels_.delivered_channels(), pixels_.type}.require_at_most(
        std::max(max_bytes, working_bytes));
  }
  if (through_rgba_) shape_.require_at_most(std::max(max_bytes, working_bytes));
  const std::uint64_t ratio = best_ratio(compression_) * (through_rgba_ ? 3 : 1);
  for_each_block([&](const Block& block) {
    if (is_unwritten(block)) {
      value_of_unwritten(block);
      return;
    }
    const std::uint64_t offset = tiff_.call(TIFFGetStrileOffset, block.index);
    const std::uint64_t stored_bytes = tiff_.call(TIFFGetStrileByteCount, block.index);
    // libtiff makes up an uncompressed block's length where it finds it implausible.
    if (ratio == 1) input.require(offset, block.size_bytes);
    input.require(offset, ratio == 1 ? 0 : stored_bytes);
    if (compression_ == COMPRESSION_OJPEG) return;  // whose data may be elsewhere
    if (stored_bytes == 0 || (ratio != 0 && block.size_bytes / ratio > stored_bytes)) {
      refuse_too_little_data();
    }
  });
}

bool TiffPage::is_unwritten(const Block& block) const {
  return compression_ != COMPRESSION_OJPEG && tiff_.call(TIFFGetStrileOffset, block.index) == 0;
}

// In a sparse GeoTIFF, GDAL leaves out the blocks that hold only nodata, or only 0 if there is no
// such value. In any other file, such a block means that the writer was interrupted.
double TiffPage::value_of_unwritten(const Block& block) {
  if (!directory_) directory_.emplace(file_.directory(offset_));
  const auto has = [&](std::uint16_t tag) { return directory_->count(tag) > 0; };
  const bool from_gdal = has(tiff_tag::gdal_nodata) || has(tiff_tag::geo_keys) ||
                         has(tiff_tag::pixel_scale) || has(tiff_tag::transformation);
  if (!from_gdal || through_rgba_ || pixels_.bits == 1 ||
      block.index >= directory_->count(tiled_ ? TIFFTAG_TILEOFFSETS : TIFFTAG_STRIPOFFSETS)) {
    throw std::runtime_error(std::string("the file holds too little data: ") +
                             (tiled_ ? "tile " : "strip ") + std::to_string(block.index) +
                             " was never written");
  }
  return parse_number(directory_->text(tiff_tag::gdal_nodata)).value_or(0);
}

void TiffPage::fill(const Block& block, Run run, const Raster& raster) {
  const std::vector<double> values(std::size_t{1} * run.pixels * run.channels,
                                   value_of_unwritten(block));
  const Buffer row = make_buffer(raster.size_bytes(run));
  convert_samples(values.data(), SampleType::float64, row.get(), pixels_.type, values.size());
  for (; run.y < block.y + block.rows; ++run.y) raster.put(run, row.get());
}

void TiffPage::read_block(const Block& block, std::uint8_t* out) {
  const auto size = static_cast<tmsize_t>(block.size_bytes);
  const auto read = tiled_ ? TIFFReadEncodedTile : TIFFReadEncodedStrip;
  if (tiff_.call(read, block.index, out, size) != size) tiff_.fail();
  tiff_.require_no_damage();
}

void TiffPage::decode(const Raster& raster, int first_plane) {
  if (through_rgba_) return decode_through_rgba(raster, first_plane);
  const int channels = pixels_.delivered_channels();
  const bool as_stored = pixels_.need_no_unpacking();
  // A strip may be a whole plane. If it is far more than was asked for, it is decoded row by row.
  const Selection& part = raster.selection();
  const std::uint64_t asked_bytes =
      raster.sample_bytes() * part.columns.count * part.rows.count * part.planes();
  const std::uint64_t block_bytes = block_row_bytes_ * block_height_;
  const bool by_rows = !tiled_ && block_bytes > std::max(asked_bytes, working_bytes);
  const Buffer stored = make_buffer(by_rows ? block_row_bytes_ : block_bytes);
  const Buffer unpacked = make_buffer(block_width_ * channels * bytes_of(pixels_.type));
  for_each_block([&](const Block& block) {
    Run run{block.y, block.x, block.columns, first_plane + block.plane, channels};
    if (!raster.wants(run, block.rows)) return;
    if (is_unwritten(block)) return fill(block, run, raster);
    std::uint8_t* const place = as_stored && !tiled_ ? raster.contiguous(run, block.rows) : nullptr;
    if (place != nullptr) return read_block(block, place);
    if (!by_rows) read_block(block, stored.get());
    for (int row = 0; row < block.rows && run.y < part.rows.end(); ++row, ++run.y) {
      if (by_rows) {
        tiff_.call_checked(TIFFReadScanline, stored.get(), run.y, block.plane);
        tiff_.require_no_damage();
      }
      const std::uint8_t* samples = stored.get() + (by_rows ? 0 : row * block_row_bytes_);
      if (!as_stored) pixels_.unpack(samples, block.columns, block.plane, unpacked.get());
      raster.put(run, as_stored ? samples : unpacked.get());
    }
  });
}

// Only this interface of libtiff undoes the subsampling of YCbCr outside a JPEG.
void TiffPage::decode_through_rgba(const Raster& raster, int first_plane) {
  const int width = shape_.width;
  const Buffer buffer = make_buffer(sizeof(std::uint32_t) * width * shape_.height);
  auto* pixel = reinterpret_cast<std::uint32_t*>(buffer.get());
  const int orientation =
      std::clamp<int>(tiff_.field<std::uint16_t>(TIFFTAG_ORIENTATION).value_or(1), 1, 8);
  // Asked for the page's own orientation, it leaves the order as stored.
  tiff_.call_checked(TIFFReadRGBAImageOriented, width, shape_.height, pixel, orientation, 1);
  tiff_.require_no_damage();
  std::vector<std::uint8_t> row(std::size_t{3} * width);
  for (int y = 0; y < shape_.height; ++y) {
    for (std::size_t i = 0; i < row.size(); i += 3, ++pixel) {
      row[i] = TIFFGetR(*pixel);
      row[i + 1] = TIFFGetG(*pixel);
      row[i + 2] = TIFFGetB(*pixel);
    }
    raster.put({y, 0, width, first_plane, 3}, row.data());
  }
}

}  // namespace img
