// A picture in host memory for an answer to read or write through a raw pointer.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <img/image.hpp>
#include <vector>

namespace harness {
namespace detail {

// A byte that neither device padding nor the last few host images have, so that a copy from one
// image's padding or margin into another's shows.
std::uint8_t next_filler();

// Rows with `filler` between them and in wide margins around them.
class HostRows {
 public:
  HostRows(const void* packed, std::size_t row_bytes, std::size_t rows, std::size_t pitch_bytes,
           std::size_t margin_bytes, std::uint8_t filler);

  std::uint8_t* data() { return bytes_.data() + margin_bytes_; }
  std::size_t pitch_bytes() const { return pitch_bytes_; }

  // Fails if anything but the rows has changed. `owner` names them: "the host image".
  void gather(void* packed, const char* owner) const;

 private:
  std::size_t row_bytes_;
  std::size_t rows_;
  std::size_t pitch_bytes_;
  std::size_t margin_bytes_;
  std::uint8_t filler_;
  std::vector<std::uint8_t> bytes_;
};

}  // namespace detail

// An answer that overruns it gets a message, where a std::vector would get a corrupted heap.
template <typename T>
class HostImage {
 public:
  explicit HostImage(const img::Image<T>& image, std::size_t padding_bytes = 0)
      : shape_(image),
        rows_(image.data(), image.row_bytes(), image.height, image.row_bytes() + padding_bytes,
              // Room for rows stepped by a device's pitch, or by samples counted twice.
              4 * image.size_bytes() + std::size_t{2048} * std::min(image.height + 1, 1024),
              detail::next_filler()) {}

  T* data() { return reinterpret_cast<T*>(rows_.data()); }
  std::size_t pitch_bytes() const { return rows_.pitch_bytes(); }

  // Fails if the padding, or the memory around the image, has changed.
  img::Image<T> image() const {
    img::Image<T> result = shape_;
    rows_.gather(result.data(), "the host image");
    return result;
  }

 private:
  img::Image<T> shape_;
  detail::HostRows rows_;
};

}  // namespace harness
