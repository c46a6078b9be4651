// D_image: owns an image on the device alone, such as a result between two operations.
#pragma once

#include <dmem/cuda_check.hpp>
#include <dmem/detail/rows.hpp>
#include <dmem/detail/views.hpp>
#include <utility>

namespace dmem {

// It pins no host memory and has no texture. It can be moved and not copied.
template <typename T>
class D_image : public detail::Views<D_image<T>> {
 public:
  D_image() = default;

  // The samples are uninitialised.
  D_image(int w, int h, int channels = 1, int slices = 1, int frames = 1) {
    const detail::Shape shape{w, h, detail::count_planes(slices, channels, frames)};
    shape.checked_bytes(sizeof(T));
    T* memory = nullptr;
    std::size_t pitch_bytes = 0;
    CUDA_CHECK(cudaMallocPitch(&memory, &pitch_bytes, sizeof(T) * w, shape.rows()));
    d_data = view_of(memory, pitch_bytes, w, h, shape.ch);
    d_data.slices = slices;
    d_data.frames = frames;
  }

  // With the width, height, channels, slices and frames of an image of any sample type.
  template <typename Image>
  static D_image like(const Image& image) {
    const auto other = image.view();
    detail::require_open(other.ptr, "D_image::like");
    return {other.w, other.h, other.channels(), other.slices, other.frames};
  }

  D_image(D_image&& other) noexcept : d_data(std::exchange(other.d_data, {})) {}
  D_image& operator=(D_image&& other) noexcept {
    D_image taken(std::move(other));
    std::swap(d_data, taken.d_data);
    return *this;
  }
  ~D_image() {
    if (is_open()) cudaFree(d_data.ptr);
  }

  void close() noexcept { *this = D_image(); }
  bool is_open() const noexcept { return d_data.ptr != nullptr; }
  D_data<T> view() const { return d_data; }

  D_data<T> d_data;
};

}  // namespace dmem
