// Version 1.0 of NumPy's format, in C order and the machine's byte order.
#include "io/stored_rows.hpp"
#include "npy/axes.hpp"

namespace img {
namespace {

std::string npy_header(const Description& picture, const std::string& axes) {
  const SampleType type = picture.sample_type;
  std::string text = "{'descr': '";
  text += bytes_of(type) == 1 ? '|' : machine_is_little_endian ? '<' : '>';
  text += name_of(type)[0] + std::to_string(bytes_of(type));
  text += "', 'fortran_order': False, 'shape': (";
  const int sizes[] = {picture.time_points, picture.depth, picture.channels_per_slice(),
                       picture.height, picture.width};
  std::vector<std::int64_t> shape;
  for (const char axis : axes) {
    if (!shape.empty()) text += ", ";
    shape.push_back(sizes[std::string_view("TZCYX").find(axis)]);
    text += std::to_string(shape.back());
  }
  text += "), }";
  if (evident_axes(shape) != axes) text += " " + std::string(npy_axes_comment) + axes;

  constexpr std::size_t preamble_bytes = 10;
  constexpr std::size_t alignment_bytes = 64;
  text.append(alignment_bytes - 1 - (preamble_bytes + text.size()) % alignment_bytes, ' ');
  text += '\n';
  const char version_and_length[] = {1, 0, static_cast<char>(text.size() % 256),
                                     static_cast<char>(text.size() / 256)};
  return "\x93NUMPY" + std::string(version_and_length, 4) + text;
}

}  // namespace

Features encode_npy(const Description& picture, const Raster& raster, const Sink& sink) {
  const std::string axes = npy_axes(picture);
  const std::string header = npy_header(picture, axes);
  sink(header.data(), header.size());
  write_planes(sink, picture, axes.back() == 'C' ? picture.channels_per_slice() : 1, raster);
  return {};
}

}  // namespace img
