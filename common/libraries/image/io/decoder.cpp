#include "io/decoder.hpp"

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

bool is_netpbm(Bytes file) {
  return file.size() > 2 && file.at(0) == 'P' && file.at(1) >= '1' && file.at(1) <= '7' &&
         file.at(2) == '\n';
}

void refuse_unsupported_formats(Bytes file) {
  constexpr std::pair<const char*, bool (*)(Bytes)> pictures[] = {{"GIF", is_gif},
                                                                  {"WebP", is_webp},
                                                                  {"HEIC", is_heic},
                                                                  {"AVIF", is_avif},
                                                                  {"Netpbm", is_netpbm}};
  for (const auto& [name, matches] : pictures) {
    if (!matches(file)) continue;
    throw std::runtime_error(std::string(name) +
                             " files are not supported; save the picture as PNG or TIFF");
  }
  if (is_utf16(file)) throw std::runtime_error("the file is UTF-16 text; save it as CSV in UTF-8");
  if (is_zip(file)) {
    throw std::runtime_error("the file is a zip archive; if it is a spreadsheet, save it as CSV");
  }
}

struct Codec {
  Format format;
  bool (*matches)(Bytes file);
  std::unique_ptr<Decoder> (*open)(const Input&, const ReadOptions&);
};

constexpr Codec codecs[] = {{Format::tiff, is_tiff, open_tiff},
                            {Format::png, is_png, open_png},
                            {Format::bmp, is_bmp, open_bmp},
                            {Format::jpeg, is_jpeg, open_jpeg},
                            {Format::csv, is_text, open_csv}};

}  // namespace

std::unique_ptr<Decoder> open_decoder(const Input& input, const ReadOptions& options) {
  if (input.bytes.size() == 0) throw std::runtime_error("the file is empty");
  refuse_unsupported_formats(input.bytes);
  for (const Codec& codec : codecs) {
    if (!codec.matches(input.bytes)) continue;
    if (codec.format != Format::tiff) {
      check_choice("page", options.page.value_or(0), 1);
      check_choice("slice", options.slice, 1);
      check_choice("frame", options.frame, 1);
    }
    std::unique_ptr<Decoder> decoder = codec.open(input, options);
    decoder->format = codec.format;
    if (decoder->description.channels == 1) decoder->description.layout = Layout::planar;
    return decoder;
  }
  throw std::runtime_error("the file is not a TIFF, PNG, BMP, JPEG or CSV");
}

Description declared_shape(std::int64_t width, std::int64_t height, std::int64_t channels,
                           SampleType type, std::uint64_t max_bytes) {
  const auto refuse = [&](const std::string& reason) {
    throw std::runtime_error("the file declares " + std::to_string(width) + " x " +
                             std::to_string(height) + " pixels of " + std::to_string(channels) +
                             " x " + name_of(type) + ", " + reason);
  };
  if (width < 1 || height < 1 || channels < 1) refuse("which is no picture");
  if (static_cast<std::uint64_t>(width) > max_bytes / bytes_of(type) / channels / height) {
    refuse("more than the limit of " + std::to_string(max_bytes) +
           " bytes; `max_bytes=N` sets another");
  }
  constexpr int most = std::numeric_limits<int>::max();
  if (width > most || height > most || channels > most) {
    refuse("and no side may be longer than " + std::to_string(most));
  }
  return {static_cast<int>(width), static_cast<int>(height), static_cast<int>(channels), type};
}

void check_choice(const char* what, int chosen, int count) {
  if (chosen >= 0 && chosen < count) return;
  throw std::runtime_error("there is no " + std::string(what) + " " + std::to_string(chosen) +
                           "; the file has " + std::to_string(count) + ", counted from 0");
}

void refuse_too_little_data() {
  throw std::runtime_error("the file holds too little data for the size it declares");
}

std::optional<Resolution> resolution_of(double x, double y, Resolution::Unit unit) {
  if (x > 0 && y > 0 && std::isfinite(x) && std::isfinite(y)) return Resolution{x, y, unit};
  return std::nullopt;
}

std::string quoted_excerpt(std::string_view text) {
  constexpr std::size_t most = 40;
  constexpr char hex[] = "0123456789abcdef";
  std::string shown = "\"";
  for (const unsigned char c : text.substr(0, most)) {
    if (c >= ' ' && c <= '~' && c != '`') {
      shown += c;
    } else {
      shown += {'\\', 'x', hex[c / 16], hex[c % 16]};
    }
  }
  return shown + (text.size() > most ? "...\"" : "\"");
}

}  // namespace img
