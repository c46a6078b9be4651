// What the decoders share. They throw std::runtime_error with the cause alone, because the Reader
// knows the path. An option that would help is named in backquotes, as `name=value`.
#pragma once

#include <img/reader.hpp>

#include "io/bytes.hpp"
#include "io/raster.hpp"

namespace img {

// One file, both ways. It outlives its decoder.
struct Input {
  Bytes bytes;
  int descriptor = -1;
};

// Making one checks all that can be checked without decoding.
class Decoder {
 public:
  virtual ~Decoder() = default;
  virtual void decode(const Raster& raster) = 0;

  Format format = Format::tiff;
  Description description;
  std::vector<std::string> notes;
};

// Chooses among the five below by the file's first bytes.
std::unique_ptr<Decoder> open_decoder(const Input& input, const ReadOptions& options);

std::unique_ptr<Decoder> open_tiff(const Input& input, const ReadOptions& options);
std::unique_ptr<Decoder> open_png(const Input& input, const ReadOptions& options);
std::unique_ptr<Decoder> open_bmp(const Input& input, const ReadOptions& options);
std::unique_ptr<Decoder> open_jpeg(const Input& input, const ReadOptions& options);
std::unique_ptr<Decoder> open_csv(const Input& input, const ReadOptions& options);

// Refuses an empty picture, and one past the limit.
Description declared_shape(std::int64_t width, std::int64_t height, std::int64_t channels,
                           SampleType type, std::uint64_t max_bytes);

// `what` is "page", "slice" or "frame".
void check_choice(const char* what, int chosen, int count);

// Deflate packs no better than this.
inline constexpr std::uint64_t best_deflate_ratio = 1032;
[[noreturn]] void refuse_too_little_data();

// Nothing unless both are positive and finite.
std::optional<Resolution> resolution_of(double x, double y, Resolution::Unit unit);

// A piece of the file that is safe to print: short, and with no control characters.
std::string quoted_excerpt(std::string_view text);

}  // namespace img
