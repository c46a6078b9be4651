// Greys of fewer than 8 bits are scaled to 8, and a transparent colour becomes alpha. A palette
// becomes RGB unless the caller asks for its indices.
#include "io/decoder.hpp"
#include "png/session.hpp"
#include "tiff/directory.hpp"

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
    Shape shape{file.big_endian(width_offset, 4), file.big_endian(height_offset, 4), 1,
                file.at(bit_depth_offset) == 16 ? SampleType::uint16 : SampleType::uint8};
    if (!options.region) shape.require_at_most(options.max_bytes);
    walk_chunks(shape, options);

    PngSession session(PngSession::reading);
    session.guarded([&] { read_info(session); });
    const int type = png_get_color_type(session.png, session.info);
    if (type == PNG_COLOR_TYPE_PALETTE) read_palette(session);
    if (!palette_.empty() && options.indices) {
      description.photometric = Photometric::palette;
      description.metadata.colour_tables = {palette_};
    } else {
      const bool colour = (type & PNG_COLOR_MASK_COLOR) != 0;
      const bool alpha = (type & PNG_COLOR_MASK_ALPHA) != 0 ||
                         png_get_valid(session.png, session.info, PNG_INFO_tRNS) != 0;
      shape.planes = (colour ? 3 : 1) + alpha;
      description.photometric = colour ? Photometric::rgb : Photometric::min_is_black;
      description.alpha = alpha ? Alpha::straight : Alpha::none;
    }
    declare(shape, options);
    read_profile(session);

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
    const Buffer indices = make_buffer(palette_.empty() ? 0 : description.width);
    session.guarded([&] {
      read_info(session);
      // libpng would make an index outside the palette black, so palettes are expanded here.
      palette_.empty() ? png_set_expand(session.png) : png_set_packing(session.png);
      if (machine_is_little_endian) png_set_swap(session.png);
      const int passes = png_set_interlace_handling(session.png);
      png_read_update_info(session.png, session.info);
      if (png_get_rowbytes(session.png, session.info) !=
          (palette_.empty() ? row_bytes : description.width)) {
        png_error(session.png, "the rows are not as the header says");
      }
      for (int pass = 0; pass < passes; ++pass) {
        const int first_x = passes > 1 ? PNG_PASS_START_COL(pass) : 0;
        const int step_x = passes > 1 ? PNG_PASS_COL_OFFSET(pass) : 1;
        for (int y = 0; y < description.height; ++y) {
          if (pass > 0) raster.get(raster.row(y), row.get());
          png_read_row(session.png, palette_.empty() ? row.get() : indices.get(), nullptr);
          if (passes > 1 && PNG_ROW_IN_INTERLACE_PASS(y, pass) == 0) continue;
          if (!palette_.empty()) look_up(indices.get(), first_x, step_x, row.get());
          raster.put(raster.row(y), row.get());
        }
      }
    });
  }

 private:
  void look_up(const std::uint8_t* indices, int first_x, int step_x, std::uint8_t* row) const {
    for (std::int64_t x = first_x; x < description.width; x += step_x) {
      if (indices[x] >= palette_.size()) {
        throw std::runtime_error("the PNG uses index " + std::to_string(indices[x]) +
                                 ", but its palette has " + std::to_string(palette_.size()) +
                                 " colours");
      }
      const TableColour entry = palette_[indices[x]];
      const int parts[] = {entry.red, entry.green, entry.blue, entry.alpha};
      for (int c = 0; c < description.channels; ++c) {
        row[x * description.channels + c] = description.channels == 1 ? indices[x] : parts[c] >> 8;
      }
    }
  }

  void read_palette(PngSession& session) {
    png_colorp colours = nullptr;
    png_bytep opacities = nullptr;
    int count = 0;
    int transparent = 0;
    png_get_PLTE(session.png, session.info, &colours, &count);
    png_get_tRNS(session.png, session.info, &opacities, &transparent, nullptr);
    if (count == 0) throw std::runtime_error("the PNG has no palette");
    for (int i = 0; i < count; ++i) {
      palette_.push_back(colour_of(colours[i].red, colours[i].green, colours[i].blue,
                                   i < transparent ? opacities[i] : 255));
    }
  }

  void read_profile(PngSession& session) {
    png_charp name = nullptr;
    int compression = 0;
    png_bytep profile = nullptr;
    png_uint_32 size_bytes = 0;
    if (png_get_iCCP(session.png, session.info, &name, &compression, &profile, &size_bytes) != 0) {
      description.metadata.icc_profile.assign(profile, profile + size_bytes);
    }
  }

  // libpng would notice missing data, or Exif after the pixels, only once it had decoded them.
  void walk_chunks(const Shape& shape, const ReadOptions& options) {
    std::uint64_t compressed_bytes = 0;
    for (std::size_t chunk = signature_bytes;;) {
      const std::uint64_t length = file_.big_endian(chunk, 4);
      file_.require(chunk, chunk_frame_bytes + length);
      if (file_.has(chunk + 4, "IEND")) break;
      if (file_.has(chunk + 4, "IDAT")) compressed_bytes += length;
      if (file_.has(chunk + 4, "acTL") && file_.big_endian(chunk + 8, 4) > 1) {
        pass_over_animation(options);
      }
      if (file_.has(chunk + 4, "eXIf")) {
        description.orientation = exif_orientation(file_.text().substr(chunk + 8, length));
      }
      chunk += chunk_frame_bytes + length;
    }
    const std::uint64_t pixels = static_cast<std::uint64_t>(shape.width) * shape.height;
    if (pixels / 8 * file_.at(bit_depth_offset) > compressed_bytes * best_deflate_ratio) {
      refuse_too_little_data();
    }
  }

  void pass_over_animation(const ReadOptions& options) {
    if (!options.page && !options.frame) {
      throw std::runtime_error(
          "the PNG is an animation, of which only the still picture can be read; `page=0` does");
    }
    notes = {"of an animation, only the still picture is read"};
    has_other_pictures = true;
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
  ColourTable palette_;
};

}  // namespace

std::unique_ptr<Decoder> open_png(const Input& input, const ReadOptions& options) {
  return std::make_unique<PngDecoder>(input.bytes(), options);
}

}  // namespace img
