#include "npy/axes.hpp"

#include "io/encoder.hpp"

#include <algorithm>

namespace img {

std::string npy_axes(const Description& picture) {
  const bool colours = colour_channels(picture.photometric) > 1 || picture.alpha != Alpha::none;
  std::string axes = colours ? "YXC" : picture.channels_per_slice() > 1 ? "CYX" : "YX";
  if (picture.depth > 1) axes.insert(0, "Z");
  if (picture.time_points > 1) axes.insert(0, "T");
  return axes;
}

std::string evident_axes(const std::vector<std::int64_t>& shape) {
  constexpr int most_colours = 4;
  const std::size_t rank = shape.size();
  if (rank < 3) return rank == 1 ? "X" : "YX";
  const std::int64_t last = shape[rank - 1];
  const std::int64_t before = shape[rank - 3];
  const std::string outer = std::string("TZ").substr(5 - rank);
  if (last <= most_colours) return before > most_colours ? outer + "YXC" : "";
  const bool few_planes = before <= most_colours || before < std::min(last, shape[rank - 2]);
  return few_planes ? outer + "CYX" : "";
}

}  // namespace img
