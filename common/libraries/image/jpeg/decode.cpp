// JPEG through libjpeg: grey, RGB or CMYK.
#include "io/decoder.hpp"
#include "tiff/directory.hpp"

#include <csetjmp>
#include <cstdio>
#include <cstdlib>

// These two need <cstdio> before them, and this order.
#include <jpeglib.h>

#include <jerror.h>

namespace img {
namespace {

using namespace std::string_view_literals;

constexpr int exif_marker = JPEG_APP0 + 1;
constexpr int profile_marker = JPEG_APP0 + 2;  // which a multi-picture index has too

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
      jpeg_save_markers(&info, profile_marker, 0xffff);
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
    const bool harmless = code == JWRN_EXTRANEOUS_DATA || code == JWRN_JFIF_MAJOR ||
                          code == JWRN_NOT_SEQUENTIAL || code == JWRN_BOGUS_ICC;
    if (level < 0 && !harmless) on_error(common);
  }

  jpeg_error_mgr errors_{};
  std::jmp_buf jump_buffer_{};
};

// The first marker that begins with the signature.
std::string_view marker_with(const jpeg_decompress_struct& info, std::string_view signature) {
  for (const auto* marker = info.marker_list; marker != nullptr; marker = marker->next) {
    const std::string_view data(reinterpret_cast<const char*>(marker->data), marker->data_length);
    if (Bytes(data).has(0, signature)) return data;
  }
  return {};
}

// A picture of no stated kind is a gain map or a depth map, unless it has the first one's shape.
bool has_same_shape(Bytes picture, const jpeg_decompress_struct& first) {
  JpegSession other;
  other.read_header(picture);
  return other.info.image_width == first.image_width &&
         other.info.image_height == first.image_height &&
         other.info.num_components == first.num_components;
}

// The pictures after the first in a multi-picture (MPO) file, without its thumbnails. Their index
// is a small TIFF, and places them relative to itself.
std::vector<Bytes> further_pictures(Bytes file, const jpeg_decompress_struct& first,
                                    std::vector<std::string>& notes) {
  constexpr std::string_view signature = "MPF\0"sv;
  constexpr int entries_tag = 0xb002;
  constexpr int thumbnail_class = 1;
  constexpr std::size_t entry_bytes = 16;
  const std::string_view marker = marker_with(first, signature);
  std::vector<Bytes> pictures;
  if (marker.empty()) return pictures;
  try {
    const std::size_t base = file.text().find(marker) + signature.size();
    const Input index(Bytes(marker.substr(signature.size())));
    const TiffDirectory directory(index);
    const std::string text = directory.bytes(entries_tag);
    const auto field = [&](std::size_t at) {
      return Bytes(text).number(at, 4, directory.is_little_endian());
    };
    for (std::size_t entry = entry_bytes; entry < text.size(); entry += entry_bytes) {
      const int kind = field(entry) >> 16 & 0xff;
      if (kind == thumbnail_class) continue;
      file.require(base + field(entry + 8), field(entry + 4));
      const Bytes picture(file.text().substr(base + field(entry + 8), field(entry + 4)));
      if (kind == 2 || has_same_shape(picture, first)) {
        pictures.push_back(picture);
      } else {
        notes = {"an auxiliary picture, such as a gain map or a depth map, is not read"};
      }
    }
  } catch (const std::runtime_error&) {
    // Editors often keep the index and drop the pictures.
    notes = {"the file lists further pictures, which are missing or damaged"};
  }
  return pictures;
}

std::vector<std::uint8_t> profile_of(JpegSession& session) {
  JOCTET* bytes = nullptr;
  unsigned size_bytes = 0;
  session.guarded([&] { jpeg_read_icc_profile(&session.info, &bytes, &size_bytes); });
  const std::unique_ptr<JOCTET, void (*)(void*)> owner(bytes, std::free);
  return {bytes, bytes + size_bytes};
}

class JpegDecoder : public Decoder {
 public:
  JpegDecoder(Bytes file, const ReadOptions& options) : file_(file) {
    choose_among_pictures(options);
    JpegSession session;
    session.read_header(file_);
    const jpeg_decompress_struct& info = session.info;
    declare({info.image_width, info.image_height, info.num_components}, options);
    description.metadata.icc_profile = profile_of(session);
    description.photometric = Photometric::min_is_black;
    if (info.out_color_space == JCS_RGB) description.photometric = Photometric::rgb;
    if (info.out_color_space == JCS_CMYK) description.photometric = Photometric::cmyk;
    constexpr std::string_view exif = "Exif\0\0"sv;
    if (const std::string_view marker = marker_with(info, exif); !marker.empty()) {
      description.orientation = exif_orientation(marker.substr(exif.size()));
    }
    if (info.density_unit == 1 || info.density_unit == 2) {
      description.resolution = resolution_of(
          info.X_density, info.Y_density,
          info.density_unit == 1 ? Resolution::Unit::inch : Resolution::Unit::centimetre);
    }

    // Coded data never holds the end marker, and Huffman codes spend a bit or more on each block.
    const std::string_view coded = file_.text().substr(file_.size() - info.src->bytes_in_buffer);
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
  void choose_among_pictures(const ReadOptions& options) {
    JpegSession first;
    first.read_header(file_);
    const std::vector<Bytes> others = further_pictures(file_, first.info, notes);
    description.pages = 1 + others.size();
    has_other_pictures = !others.empty();
    const int chosen = choose_picture(options, description.pages);
    if (chosen > 0) file_ = others[chosen - 1];
  }

  Bytes file_;
};

}  // namespace

std::unique_ptr<Decoder> open_jpeg(const Input& input, const ReadOptions& options) {
  return std::make_unique<JpegDecoder>(input.bytes(), options);
}

}  // namespace img
