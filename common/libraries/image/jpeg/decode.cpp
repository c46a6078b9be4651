// JPEG through libjpeg: grey, RGB or CMYK.
#include "io/decoder.hpp"

#include <csetjmp>
#include <cstdio>

// These two need <cstdio> before them, and this order.
#include <jpeglib.h>

#include <jerror.h>

namespace img {
namespace {

using namespace std::string_view_literals;

constexpr int exif_marker = JPEG_APP0 + 1;

// libjpeg's state after the header, with its errors as exceptions.
class JpegSession {
 public:
  JpegSession() {
    info.err = jpeg_std_error(&errors_);
    errors_.error_exit = on_error;
    errors_.emit_message = on_message;
    info.client_data = this;
  }
  ~JpegSession() { jpeg_destroy_decompress(&info); }
  JpegSession(const JpegSession&) = delete;
  JpegSession& operator=(const JpegSession&) = delete;

  void read_header(Bytes file) {
    const std::uint8_t* bytes = file.range(0, file.size());
    guarded([&] {
      jpeg_create_decompress(&info);
      jpeg_mem_src(&info, bytes, file.size());
      jpeg_save_markers(&info, exif_marker, 0xffff);
      jpeg_read_header(&info, TRUE);
    });
  }

  // libjpeg leaves by longjmp when it fails, so `calls` must hold nothing that has a destructor.
  template <typename Calls>
  void guarded(const Calls& calls) {
    if (setjmp(jump_buffer_) != 0) {
      if (errors_.msg_code == JWRN_JPEG_EOF) throw std::runtime_error("the file is cut short");
      char message[JMSG_LENGTH_MAX];
      errors_.format_message(reinterpret_cast<j_common_ptr>(&info), message);
      throw std::runtime_error(std::string("libjpeg reports: ") + message);
    }
    calls();
  }

  jpeg_decompress_struct info{};

 private:
  static void on_error(j_common_ptr common) {
    std::longjmp(static_cast<JpegSession*>(common->client_data)->jump_buffer_, 1);
  }

  // After most warnings libjpeg would go on, and make the missing pixels up.
  static void on_message(j_common_ptr common, int level) {
    const int code = common->err->msg_code;
    const bool harmless =
        code == JWRN_EXTRANEOUS_DATA || code == JWRN_JFIF_MAJOR || code == JWRN_NOT_SEQUENTIAL;
    if (level < 0 && !harmless) on_error(common);
  }

  jpeg_error_mgr errors_{};
  std::jmp_buf jump_buffer_{};
};

// Exif is a small TIFF. A damaged one does no harm to the picture, and counts as upright.
int exif_orientation(const jpeg_decompress_struct& info) {
  constexpr std::string_view signature = "Exif\0\0"sv;
  constexpr std::uint64_t orientation_tag = 274;
  constexpr std::size_t entry_bytes = 12;
  for (const auto* marker = info.marker_list; marker != nullptr; marker = marker->next) {
    const Bytes whole({reinterpret_cast<const char*>(marker->data), marker->data_length});
    if (!whole.has(0, signature) || !whole.holds(signature.size(), 8)) continue;
    const Bytes exif(whole.text().substr(signature.size()));
    const bool little = exif.has(0, "II");
    const std::uint64_t directory = exif.number(4, 4, little);
    const std::uint64_t count = exif.holds(directory, 2) ? exif.number(directory, 2, little) : 0;
    for (std::uint64_t i = 0; i < count; ++i) {
      const std::uint64_t entry = directory + 2 + i * entry_bytes;
      if (!exif.holds(entry, entry_bytes)) break;
      const int value = exif.number(entry + 8, 2, little);
      if (exif.number(entry, 2, little) == orientation_tag && value >= 1 && value <= 8)
        return value;
    }
  }
  return 1;
}

class JpegDecoder : public Decoder {
 public:
  JpegDecoder(Bytes file, const ReadOptions& options) : file_(file) {
    JpegSession session;
    session.read_header(file);
    const jpeg_decompress_struct& info = session.info;
    description = declared_shape(info.image_width, info.image_height, info.num_components,
                                 SampleType::uint8, options.max_bytes);
    description.photometric = Photometric::min_is_black;
    if (info.out_color_space == JCS_RGB) description.photometric = Photometric::rgb;
    if (info.out_color_space == JCS_CMYK) description.photometric = Photometric::cmyk;
    description.orientation = exif_orientation(info);
    if (info.density_unit == 1 || info.density_unit == 2) {
      description.resolution = resolution_of(
          info.X_density, info.Y_density,
          info.density_unit == 1 ? Resolution::Unit::inch : Resolution::Unit::centimetre);
    }

    // Coded data never holds the end marker, and Huffman codes spend a bit or more on each block.
    const std::string_view coded = file.text().substr(file.size() - info.src->bytes_in_buffer);
    if (coded.rfind("\xff\xd9") == std::string::npos) {
      throw std::runtime_error("the file is cut short");
    }
    const std::uint64_t blocks =
        std::uint64_t{info.comp_info[0].width_in_blocks} * info.comp_info[0].height_in_blocks;
    if (!info.arith_code && blocks / 8 > coded.size()) refuse_too_little_data();
  }

  void decode(const Raster& raster) override {
    JpegSession session;
    session.read_header(file_);
    jpeg_decompress_struct& info = session.info;
    // Adobe's programs store CMYK inverted.
    const bool inverted = info.out_color_space == JCS_CMYK && info.saw_Adobe_marker;
    const std::size_t row_bytes = raster.size_bytes(raster.row(0));
    const Buffer buffer = make_buffer(row_bytes);
    session.guarded([&] {
      jpeg_start_decompress(&info);
      for (int y = 0; y < description.height; ++y) {
        JSAMPROW row = buffer.get();
        jpeg_read_scanlines(&info, &row, 1);
        for (std::size_t i = 0; inverted && i < row_bytes; ++i) row[i] = ~row[i];
        raster.put(raster.row(y), row);
      }
    });
  }

 private:
  Bytes file_;
};

}  // namespace

std::unique_ptr<Decoder> open_jpeg(const Input& input, const ReadOptions& options) {
  return std::make_unique<JpegDecoder>(input.bytes, options);
}

}  // namespace img
