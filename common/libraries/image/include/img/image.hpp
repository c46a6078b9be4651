// A picture in host memory.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

namespace img {

// Interleaved (RGBRGB...), top row first, with no padding between rows.
template <typename T>
struct Image {
  Image() = default;
  Image(int columns, int rows, int samples_per_pixel, T fill = T{})
      : width(columns),
        height(rows),
        channels(samples_per_pixel),
        samples(static_cast<std::size_t>(columns) * rows * samples_per_pixel, fill) {}

  T& at(int x, int y, int c = 0) { return samples[index(x, y, c)]; }
  const T& at(int x, int y, int c = 0) const { return samples[index(x, y, c)]; }

  T* data() { return samples.data(); }
  const T* data() const { return samples.data(); }
  std::size_t row_bytes() const { return sizeof(T) * width * channels; }
  std::size_t size_bytes() const { return row_bytes() * height; }

  bool operator==(const Image& other) const {
    return width == other.width && height == other.height && channels == other.channels &&
           samples == other.samples;
  }
  bool operator!=(const Image& other) const { return !(*this == other); }

  int width = 0;
  int height = 0;
  int channels = 0;
  std::vector<T> samples;

 private:
  std::size_t index(int x, int y, int c) const {
    return (static_cast<std::size_t>(y) * width + x) * channels + c;
  }
};

using Image8 = Image<std::uint8_t>;

}  // namespace img
