// What the decoders share. They throw std::runtime_error with the cause alone, because the Reader
// knows the path. An option that would help is named in backquotes, as `name=value`.
#pragma once

#include <img/reader.hpp>

#include "io/input.hpp"
#include "io/raster.hpp"
#include "io/text.hpp"

namespace img {

// As a file declares it, so it may be absurd.
struct Shape {
  std::int64_t width = 0;
  std::int64_t height = 0;
  std::int64_t planes = 0;
  SampleType type = SampleType::uint8;
  int depth = 1;  // these two divide the planes
  int time_points = 1;

  // Refuses an empty picture too.
  void require_at_most(std::uint64_t max_bytes) const;
  [[noreturn]] void refuse(const std::string& reason) const;
};

// A row or a tile may take this much, however low the caller's limit is.
inline constexpr std::uint64_t working_bytes = 1 << 24;

// Making one checks all that can be checked without decoding. Its Input outlives it.
class Decoder {
 public:
  virtual ~Decoder() = default;

  // The raster ignores what lies outside the selection, so a decoder may deliver more.
  virtual void decode(const Raster& raster) = 0;

  Format format = Format::tiff;
  Description description;  // of the whole stack
  Selection selection;
  std::vector<std::string> notes;
  bool has_other_pictures = false;  // beside that stack

 protected:
  // Sets the description's shape and the selection, which must be within the options' limit.
  void declare(const Shape& shape, const ReadOptions& options);
};

// Chooses among those below by the file's first bytes.
std::unique_ptr<Decoder> open_decoder(const Input& input, const ReadOptions& options);

std::unique_ptr<Decoder> open_tiff(const Input& input, const ReadOptions& options);
std::unique_ptr<Decoder> open_png(const Input& input, const ReadOptions& options);
std::unique_ptr<Decoder> open_bmp(const Input& input, const ReadOptions& options);
std::unique_ptr<Decoder> open_jpeg(const Input& input, const ReadOptions& options);
std::unique_ptr<Decoder> open_netpbm(const Input& input, const ReadOptions& options);
std::unique_ptr<Decoder> open_npy(const Input& input, const ReadOptions& options);
std::unique_ptr<Decoder> open_csv(const Input& input, const ReadOptions& options);

// Deflate packs no better than this.
inline constexpr std::uint64_t best_deflate_ratio = 1032;
[[noreturn]] void refuse_too_little_data();

// Nothing unless both are positive and finite.
std::optional<Resolution> resolution_of(double x, double y, Resolution::Unit unit);

// From 8 bits a part.
inline TableColour colour_of(int red, int green, int blue, int alpha = 255) {
  const auto wide = [](int part) { return static_cast<std::uint16_t>(257 * part); };
  return {wide(red), wide(green), wide(blue), wide(alpha)};
}

}  // namespace img
