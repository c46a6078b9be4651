// The size of an image, and the errors about it.
#pragma once

#include <climits>
#include <cstddef>
#include <cstdint>
#include <stdexcept>
#include <string>

namespace dmem::detail {

struct Shape {
  int w;
  int h;
  int ch;

  bool operator==(const Shape& other) const {
    return w == other.w && h == other.h && ch == other.ch;
  }
  std::size_t rows() const { return static_cast<std::size_t>(h) * ch; }

  std::string text() const {
    return std::to_string(w) + "x" + std::to_string(h) + "x" + std::to_string(ch);
  }

  std::size_t checked_bytes(std::size_t sample_bytes) const {
    if (w < 1 || h < 1 || ch < 1) {
      throw std::invalid_argument("an image cannot be " + text() +
                                  ": each side must be at least 1");
    }
    if (rows() > SIZE_MAX / 2 / sample_bytes / w) {
      throw std::invalid_argument("an image of " + text() + " is larger than any memory");
    }
    return rows() * w * sample_bytes;
  }
};

// How many planes a stack has in all.
inline int count_planes(int slices, int channels, int frames = 1) {
  if (slices < 1 || channels < 1 || frames < 1 || slices > INT_MAX / channels / frames) {
    throw std::invalid_argument("an image cannot have " + std::to_string(frames) + " frames of " +
                                std::to_string(slices) + " slices of " + std::to_string(channels) +
                                " channels");
  }
  return slices * channels * frames;
}

// `asker` is a function's name, or a file's.
inline void require_same(Shape open, Shape wanted, const std::string& asker) {
  if (open == wanted) return;
  throw std::invalid_argument(asker + " needs " + wanted.text() + ", and the image is open as " +
                              open.text() + " (width x height x channels); close() it first");
}

inline void require_open(const void* pointer, const char* function) {
  if (pointer == nullptr) throw std::logic_error(std::string(function) + ": the image is not open");
}

}  // namespace dmem::detail
