// Palettes become RGB, depths below 8 bits are scaled to 8, and a transparent colour becomes alpha.
#include "io/decoder.hpp"
#include "png/session.hpp"

#include <cstring>

namespace img {
namespace {

constexpr std::size_t signature_bytes = 8;
constexpr std::size_t chunk_frame_bytes = 12;  // length, type and checksum
constexpr std::size_t width_offset = 16;
constexpr std::size_t height_offset = 20;
constexpr std::size_t bit_depth_offset = 24;

class PngDecoder : public Decoder {
 public:
  PngDecoder(Bytes file, const ReadOptions& options) : file_(file) {
    file.require(0, bit_depth_offset + 1);
    if (!file.has(signature_bytes + 4, "IHDR")) throw std::runtime_error("the PNG has no header");
    const auto shape = [&](int channels) {
      return declared_shape(
          file.big_endian(width_offset, 4), file.big_endian(height_offset, 4), channels,
          file.at(bit_depth_offset) == 16 ? SampleType::uint16 : SampleType::uint8,
          options.max_bytes);
    };
    check_complete(shape(1));

    PngSession session(PngSession::reading);
    session.guarded([&] { read_info(session); });
    const int type = png_get_color_type(session.png, session.info);
    const bool colour = (type & PNG_COLOR_MASK_COLOR) != 0;
    const bool alpha = (type & PNG_COLOR_MASK_ALPHA) != 0 ||
                       png_get_valid(session.png, session.info, PNG_INFO_tRNS) != 0;
    description = shape((colour ? 3 : 1) + alpha);
    description.photometric = colour ? Photometric::rgb : Photometric::min_is_black;
    description.alpha = alpha ? Alpha::straight : Alpha::none;

    png_uint_32 x = 0;
    png_uint_32 y = 0;
    int unit = 0;
    png_get_pHYs(session.png, session.info, &x, &y, &unit);
    description.resolution = unit == PNG_RESOLUTION_METER
                                 ? resolution_of(x / 100.0, y / 100.0, Resolution::Unit::centimetre)
                                 : resolution_of(x, y, Resolution::Unit::none);
  }

  void decode(const Raster& raster) override {
    PngSession session(PngSession::reading);
    const std::size_t row_bytes = raster.size_bytes(raster.row(0));
    const Buffer row = make_buffer(row_bytes);
    session.guarded([&] {
      read_info(session);
      png_set_expand(session.png);
      if (machine_is_little_endian) png_set_swap(session.png);
      const int passes = png_set_interlace_handling(session.png);
      png_read_update_info(session.png, session.info);
      if (png_get_rowbytes(session.png, session.info) != row_bytes) {
        png_error(session.png, "the rows are not as the header says");
      }
      for (int pass = 0; pass < passes; ++pass) {
        for (int y = 0; y < description.height; ++y) {
          if (pass > 0) raster.get(raster.row(y), row.get());
          png_read_row(session.png, row.get(), nullptr);
          raster.put(raster.row(y), row.get());
        }
      }
    });
  }

 private:
  // libpng would notice missing data only after the picture's memory has been taken.
  void check_complete(const Description& shape) {
    std::uint64_t compressed_bytes = 0;
    for (std::size_t chunk = signature_bytes;;) {
      const std::uint64_t length = file_.big_endian(chunk, 4);
      file_.require(chunk, chunk_frame_bytes + length);
      if (file_.has(chunk + 4, "IEND")) break;
      if (file_.has(chunk + 4, "IDAT")) compressed_bytes += length;
      if (file_.has(chunk + 4, "acTL")) notes = {"of an animation, only the still picture is read"};
      chunk += chunk_frame_bytes + length;
    }
    if (shape.sample_count() / 8 * file_.at(bit_depth_offset) >
        compressed_bytes * best_deflate_ratio) {
      refuse_too_little_data();
    }
  }

  void read_info(PngSession& session) {
    unread_ = file_.text();
    png_set_read_fn(session.png, &unread_, on_read);
    png_read_info(session.png, session.info);
  }

  static void on_read(png_structp png, png_bytep out, std::size_t count) {
    auto& unread = *static_cast<std::string_view*>(png_get_io_ptr(png));
    if (count > unread.size()) png_error(png, "the file is cut short");
    std::memcpy(out, unread.data(), count);
    unread.remove_prefix(count);
  }

  Bytes file_;
  std::string_view unread_;
};

}  // namespace

std::unique_ptr<Decoder> open_png(const Input& input, const ReadOptions& options) {
  return std::make_unique<PngDecoder>(input.bytes, options);
}

}  // namespace img
