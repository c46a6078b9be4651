#include "io/decoder.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace img {
namespace {

using namespace std::string_view_literals;

bool is_text(Bytes file) { return file.text().substr(0, 1024).find('\0') == std::string::npos; }

bool is_png(Bytes file) { return file.has(0, "\x89PNG"); }
bool is_jpeg(Bytes file) { return file.has(0, "\xff\xd8\xff"); }
bool is_gif(Bytes file) { return file.has(0, "GIF87a") || file.has(0, "GIF89a"); }
bool is_webp(Bytes file) { return file.has(0, "RIFF") && file.has(8, "WEBP"); }
bool is_avif(Bytes file) { return file.has(4, "ftypavi"); }
bool is_zip(Bytes file) { return file.has(0, "PK\3\4"); }
bool is_utf16(Bytes file) { return file.has(0, "\xff\xfe") || file.has(0, "\xfe\xff"); }

// A table's title may begin with these two letters as well.
bool is_bmp(Bytes file) {
  return file.has(0, "BM") &&
         (!is_text(file) || file.text().find_first_of("\r\n") == std::string::npos);
}

bool is_tiff(Bytes file) {
  return file.has(0, "II*\0"sv) || file.has(0, "MM\0*"sv) ||  // classic
         file.has(0, "II+\0"sv) || file.has(0, "MM\0+"sv);    // BigTIFF
}

bool is_heic(Bytes file) {
  return file.has(4, "ftyphei") || file.has(4, "ftyphev") || file.has(4, "ftypmif1") ||
         file.has(4, "ftypmsf1");
}

bool is_npy(Bytes file) { return file.has(0, "\x93NUMPY"); }

// "P", one of `kinds`, and white space. A table's title may begin like that too, but no size
// follows.
bool is_netpbm(Bytes file, std::string_view kinds) {
  const std::size_t next = file.text().find_first_not_of(" \t\r\n", 2);
  return file.has(0, "P") && next != std::string::npos && next > 2 &&
         kinds.find(file.text()[1]) != std::string::npos &&
         "#0123456789"sv.find(file.text()[next]) != std::string::npos;
}

bool is_pgm(Bytes file) { return is_netpbm(file, "25"); }
bool is_ppm(Bytes file) { return is_netpbm(file, "36"); }
bool is_pbm(Bytes file) { return is_netpbm(file, "14"); }
bool is_pam(Bytes file) { return file.has(0, "P7\n"); }

void refuse_unsupported_formats(Bytes file) {
  constexpr std::pair<const char*, bool (*)(Bytes)> pictures[] = {
      {"GIF", is_gif},   {"WebP", is_webp}, {"HEIC", is_heic},
      {"AVIF", is_avif}, {"PBM", is_pbm},   {"PAM", is_pam}};
  for (const auto& [name, matches] : pictures) {
    if (!matches(file)) continue;
    throw std::runtime_error(std::string(name) +
                             " files are not supported; save the picture as PNG or TIFF");
  }
  if (is_utf16(file)) throw std::runtime_error("the file is UTF-16 text; save it as CSV in UTF-8");
  if (is_zip(file)) {
    throw std::runtime_error(
        "the file is a zip archive; if it is a spreadsheet, save it as CSV, and if it is "
        "NumPy's .npz, save one array as .npy");
  }
}

struct Codec {
  Format format;
  bool (*matches)(Bytes head);
  std::unique_ptr<Decoder> (*open)(const Input&, const ReadOptions&);
};

constexpr Codec codecs[] = {{Format::tiff, is_tiff, open_tiff}, {Format::png, is_png, open_png},
                            {Format::bmp, is_bmp, open_bmp},    {Format::jpeg, is_jpeg, open_jpeg},
                            {Format::pgm, is_pgm, open_netpbm}, {Format::ppm, is_ppm, open_netpbm},
                            {Format::npy, is_npy, open_npy},    {Format::csv, is_text, open_csv}};

}  // namespace

std::unique_ptr<Decoder> open_decoder(const Input& input, const ReadOptions& options) {
  if (input.size() == 0) throw std::runtime_error("the file is empty");
  const std::string head = input.text_up_to(0, 1024);
  refuse_unsupported_formats(Bytes(head));
  for (const Codec& codec : codecs) {
    if (!codec.matches(Bytes(head))) continue;
    std::unique_ptr<Decoder> decoder = codec.open(input, options);
    decoder->format = codec.format;
    if (codec.format != Format::tiff) choose_picture(options, decoder->description.pages);
    return decoder;
  }
  throw std::runtime_error("the file is not a TIFF, PNG, BMP, JPEG, PGM, PPM, NPY or CSV");
}

void Shape::refuse(const std::string& reason) const {
  throw std::runtime_error("the file declares " + std::to_string(width) + " x " +
                           std::to_string(height) + " pixels of " + std::to_string(planes) + " x " +
                           name_of(type) + ", " + reason);
}

void Shape::require_at_most(std::uint64_t max_bytes) const {
  if (width < 1 || height < 1 || planes < 1) refuse("which is no picture");
  if (static_cast<std::uint64_t>(width) > max_bytes / bytes_of(type) / planes / height) {
    refuse("more than the limit of " + std::to_string(max_bytes) +
           " bytes; `max_bytes=N` sets another");
  }
}

void Decoder::declare(const Shape& shape, const ReadOptions& options) {
  const bool whole = !options.region && !options.channel && !options.slice && !options.frame;
  shape.require_at_most(whole ? options.max_bytes : std::numeric_limits<std::int64_t>::max());
  constexpr int most = std::numeric_limits<int>::max();
  if (std::max({shape.width, shape.height, shape.planes}) > most) {
    shape.refuse("and no side may be longer than " + std::to_string(most));
  }
  description.width = shape.width;
  description.height = shape.height;
  description.channels = shape.planes;
  description.sample_type = shape.type;
  description.depth = shape.depth;
  description.time_points = shape.time_points;

  selection = choose(description, options);
  Shape{selection.columns.count, selection.rows.count, selection.planes(), shape.type}
      .require_at_most(options.max_bytes);
  Shape{shape.width, 1, description.channels_per_slice(), shape.type}.require_at_most(
      std::max(options.max_bytes, working_bytes));
}

void refuse_too_little_data() {
  throw std::runtime_error("the file holds too little data for the size it declares");
}

std::optional<Resolution> resolution_of(double x, double y, Resolution::Unit unit) {
  if (x > 0 && y > 0 && std::isfinite(x) && std::isfinite(y)) return Resolution{x, y, unit};
  return std::nullopt;
}

}  // namespace img
