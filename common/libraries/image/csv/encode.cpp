// A comment that states the shape and type, then each channel's rows, with a blank line between
// channels. A number has the fewest digits that read back as the same sample.
#include "io/encoder.hpp"

#include <charconv>
#include <vector>

namespace img {

Features encode_csv(const Description& picture, const Raster& raster, const Sink& sink) {
  constexpr std::size_t most_text_bytes = 1 << 16;
  std::string text =
      "# width=" + std::to_string(picture.width) + " height=" + std::to_string(picture.height) +
      " channels=" + std::to_string(picture.channels) + " type=" + name_of(picture.sample_type);
  if (picture.depth > 1) text += " depth=" + std::to_string(picture.depth);
  if (picture.time_points > 1) text += " time_points=" + std::to_string(picture.time_points);
  with_sample_type(picture.sample_type, [&](auto zero) {
    std::vector<decltype(zero)> row(picture.width);
    for (int c = 0; c < picture.channels; ++c) {
      text += '\n';
      for (int y = 0; y < picture.height; ++y) {
        raster.get({y, 0, picture.width, c, 1}, row.data());
        for (const auto sample : row) {
          char digits[32];
          text.append(digits, std::to_chars(digits, std::end(digits), sample).ptr);
          text += ',';
        }
        text.back() = '\n';
        if (text.size() < most_text_bytes) continue;
        sink(text.data(), text.size());
        text.clear();
      }
    }
  });
  sink(text.data(), text.size());
  return {};
}

}  // namespace img
