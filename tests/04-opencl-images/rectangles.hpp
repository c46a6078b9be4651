// Rectangles of pictures on the host, for this chapter's tests.
#pragma once

#include <cstring>
#include <harness/harness.hpp>
#include <rectangle.hpp>

using exercise::Rectangle;

inline harness::Size size_of(const Rectangle& part) {
  return {static_cast<int>(part.width), static_cast<int>(part.height)};
}

// One trial for each of several parts of a picture of typical_size. The first is so near the top
// left that it still fits when its pixels are mistaken for bytes.
inline void for_each_rectangle(const std::function<void(const Rectangle&)>& body) {
  const std::size_t width = harness::typical_size.width;
  const std::size_t height = harness::typical_size.height;
  const auto drawn = [](const char* name, int low, int high) {
    return static_cast<std::size_t>(harness::drawn_int(name, low, high));
  };
  const Rectangle from_seed{drawn("left", 1, 20), drawn("top", 1, 12), drawn("width", 2, 40),
                            drawn("height", 2, 24)};
  for (const Rectangle& part : {Rectangle{3, 5, 12, 17},
                                {width - 26, height - 11, 26, 11},
                                {width - 1, 0, 1, 1},
                                {0, 0, width, height},
                                from_seed}) {
    harness::trial(
        fmt::format("{}x{} pixels at x={} y={}", part.width, part.height, part.left, part.top),
        [&] { body(part); });
  }
}

inline img::Image8 cropped(const img::Image8& image, const Rectangle& part) {
  img::Image8 result(part.width, part.height, image.channels);
  for (int y = 0; y < result.height; ++y) {
    std::memcpy(&result.at(0, y), &image.at(part.left, part.top + y), result.row_bytes());
  }
  return result;
}

inline img::Image8 pasted(img::Image8 image, const img::Image8& patch, int left, int top) {
  for (int y = 0; y < patch.height; ++y) {
    std::memcpy(&image.at(left, top + y), &patch.at(0, y), patch.row_bytes());
  }
  return image;
}
