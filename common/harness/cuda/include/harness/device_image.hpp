// Pictures in device memory, set up by the test for an answer to work on.
#pragma once

#include <cstddef>
#include <harness/inputs.hpp>
#include <img/image.hpp>
#include <optional>

namespace harness {
namespace detail {

class DeviceRows {
 public:
  // Packed, from cudaMalloc, when there is no `extra_pitch_bytes`.
  DeviceRows(const void* packed, std::size_t row_bytes, std::size_t rows,
             std::optional<std::size_t> extra_pitch_bytes);
  ~DeviceRows();
  DeviceRows(const DeviceRows&) = delete;
  DeviceRows& operator=(const DeviceRows&) = delete;

  void* data() const { return data_; }
  std::size_t pitch_bytes() const { return pitch_bytes_; }
  void download(void* packed) const;

 private:
  bool has_huge_pitch() const { return pitch_bytes_ > (1 << 20); }

  void* data_ = nullptr;
  std::size_t row_bytes_;
  std::size_t rows_;
  std::size_t pitch_bytes_;
};

void download_rows(void* packed, const void* device, std::size_t pitch_bytes, std::size_t row_bytes,
                   std::size_t rows);

}  // namespace detail

template <typename T>
class DeviceImage {
 public:
  // From cudaMalloc, with not a byte to spare.
  static DeviceImage packed(const img::Image<T>& image) { return {image, std::nullopt}; }

  // From cudaMallocPitch. Give two images different `extra_pitch_bytes`, so that mixing up their
  // pitches shows. Padding is poisoned and watched unless the pitch is over 1 MiB.
  static DeviceImage pitched(const img::Image<T>& image, std::size_t extra_pitch_bytes = 0) {
    return {image, extra_pitch_bytes};
  }

  T* data() const { return static_cast<T*>(rows_.data()); }
  std::size_t pitch_bytes() const { return rows_.pitch_bytes(); }

  // Waits for the device. Fails if it reports an error, or if the padding has changed.
  img::Image<T> download() const {
    img::Image<T> image = shape_;
    rows_.download(image.data());
    return image;
  }

 private:
  DeviceImage(const img::Image<T>& image, std::optional<std::size_t> extra_pitch_bytes)
      : shape_(image), rows_(image.data(), image.row_bytes(), image.height, extra_pitch_bytes) {}

  img::Image<T> shape_;
  detail::DeviceRows rows_;
};

// Reads device memory that the answer allocated.
template <typename T>
img::Image<T> download(const T* device, std::size_t pitch_bytes, Size size, int channels) {
  img::Image<T> image(size.width, size.height, channels);
  detail::download_rows(image.data(), device, pitch_bytes, image.row_bytes(), size.height);
  return image;
}

}  // namespace harness
