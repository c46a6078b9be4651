#include "touch_picture.hpp"

#include <algorithm>
#include <array>

namespace harness::detail {
namespace {

using Colour = std::array<std::uint8_t, 3>;

// Seven, so that neighbours in a grid of any even width differ.
constexpr std::array<Colour, 7> block_colours = {{{66, 133, 244},
                                                  {52, 168, 83},
                                                  {240, 190, 40},
                                                  {140, 100, 220},
                                                  {30, 180, 190},
                                                  {150, 190, 60},
                                                  {70, 90, 150}}};
constexpr Colour untouched_pixel = {255, 255, 255};
constexpr Colour untouched_padding = {215, 218, 222};
constexpr Colour touched_outside = {220, 30, 30};

Colour colour_of(cpu_device::TouchMap::Touch touch, bool is_pixel) {
  if (touch.block < 0) return is_pixel ? untouched_pixel : untouched_padding;
  Colour colour = is_pixel ? block_colours[touch.block % block_colours.size()] : touched_outside;
  for (std::uint8_t& part : colour) part += touch.thread % 2 * (255 - part) / 3;
  return colour;
}

}  // namespace

img::Image8 draw_touches(const cpu_device::TouchMap& map) {
  const int pitch = static_cast<int>(map.pitch_bytes);
  const int rows = static_cast<int>(map.touches.size() / map.pitch_bytes);
  const int row_height = std::clamp(pitch / 4 / rows, 1, pitch / 64);
  img::Image8 picture(pitch, rows * row_height, 3);
  for (int y = 0; y < picture.height; ++y) {
    const std::size_t row = y / row_height;
    for (int x = 0; x < pitch; ++x) {
      const bool is_pixel = row < map.rows && static_cast<std::size_t>(x) < map.row_bytes;
      const Colour colour = colour_of(map.touches[row * pitch + x], is_pixel);
      std::copy(colour.begin(), colour.end(), &picture.at(x, y));
    }
  }
  return picture;
}

}  // namespace harness::detail
