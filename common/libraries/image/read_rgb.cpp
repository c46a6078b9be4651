// Any file as 8-bit RGB, for looking at.
#include <img/files.hpp>

#include "io/display.hpp"
#include "io/raster.hpp"

#include <stdexcept>

namespace img {

Image8 read_rgb(Reader& reader) {
  const Description& found = reader.description();
  if (std::int64_t{found.width} * found.height > max_rgb_pixels) {
    throw std::runtime_error("cannot read " + reader.path() + ": " + std::to_string(found.width) +
                             " x " + std::to_string(found.height) +
                             " pixels are more than the limit of " +
                             std::to_string(max_rgb_pixels));
  }
  const Buffer samples = make_buffer(found.size_bytes());
  reader.read(samples.get(), found.size_bytes());
  // A PNG was made to be seen, so it keeps its brightness.
  const bool stretch = reader.format() != Format::png;
  return turned_upright(render_rgb(found, samples.get(), stretch), found.orientation);
}

ReadOptions one_picture(ReadOptions options) {
  if (options.page) return options;
  options.series = options.series.value_or(0);
  options.frame = options.frame.value_or(0);
  if (!options.volume) options.slice = options.slice.value_or(0);
  return options;
}

Image8 read_rgb(const std::string& path, const ReadOptions& options) {
  Reader reader(path, one_picture(options));
  return read_rgb(reader);
}

}  // namespace img
