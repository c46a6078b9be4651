// D_data: what a kernel needs to know of an image. It owns nothing; pass it by value.
#pragma once

#include <cuda_runtime.h>

#include <cstddef>
#include <cstdio>
#include <stdexcept>
#include <type_traits>

namespace dmem {

// An image of ch planes, each of h rows. Unless plane_pitch says otherwise, the planes lie one
// below another in a single pitched allocation of h * ch rows.
template <typename T>
struct D_data {
  T* ptr = nullptr;
  std::size_t pitch = 0;  // bytes from one row to the next
  int w = 0;
  int h = 0;
  int ch = 0;
  cudaTextureObject_t texture = 0;  // over all rows of the allocation; 0 if there is none
  cudaTextureFilterMode filter = cudaFilterModePoint;
  std::size_t plane_pitch = 0;        // bytes from one plane to the next; 0 means h * pitch
  const T* texture_origin = nullptr;  // the address of the texture's first sample; null means ptr

  // `ch` counts every plane. Plane number (frame * slices + slice) * channels() + channel holds
  // one channel of one slice at one point in time.
  int slices = 1;
  int frames = 1;
  __host__ __device__ int channels() const { return ch / slices / frames; }

  __host__ __device__ std::size_t plane_bytes() const {
    return plane_pitch != 0 ? plane_pitch : pitch * h;
  }

  // A device address, which host code may work out but not follow.
  __host__ __device__ T* row(int y, int c = 0) const {
    return reinterpret_cast<T*>(reinterpret_cast<char*>(ptr) + c * plane_bytes() + y * pitch);
  }

  // So that a function can ask any kind of image for its view.
  D_data view() const { return *this; }

  // Views of a part of this image, made on the host. They share its memory and its texture, and
  // throw std::invalid_argument if the part is not inside the image.
  D_data window(int x, int y, int width, int height) const {
    require_inside("window: columns", x, width, w);
    require_inside("window: rows", y, height, h);
    D_data part = starting_at(row(y) + x);
    part.w = width;
    part.h = height;
    return part;
  }
  D_data planes(int first, int count = 1) const {
    require_inside("planes", first, count, ch);
    D_data part = starting_at(row(0, first));
    part.ch = count;
    part.slices = part.frames = 1;
    return part;
  }
  // One channel, with all its slices and frames.
  D_data channel(int c) const {
    require_inside("channel", c, 1, checked_channels());
    D_data part = starting_at(row(0, c));
    part.ch = slices * frames;
    part.plane_pitch *= channels();
    return part;
  }
  // All channels of one slice of one frame.
  D_data slice(int z, int t = 0) const {
    require_inside("slice", z, 1, slices);
    const int count = checked_channels();
    return frame(t).planes(z * count, count);
  }
  // All slices and channels of one point in time.
  D_data frame(int t) const {
    require_inside("frame", t, 1, frames);
    const int count = slices * checked_channels();
    D_data part = planes(t * count, count);
    part.slices = slices;
    return part;
  }

#ifdef __CUDACC__
  // Checks no bounds.
  __device__ T& val(int x, int y = 0, int c = 0) const { return row(y, c)[x]; }

  // Reads through the texture. Whole coordinates are pixel centres, and are clamped within plane c
  // of this view. Integers of 8 and 16 bits come back as floats in their own units, and other types
  // as they are.
  __device__ auto tex(float x, float y = 0, int c = 0) const {
    static_assert(sizeof(T) <= 8 && !std::is_same_v<T, double>,
                  "tex: no texture holds double precision; use val");
    if (texture == 0) {
      printf("dmem: tex needs a texture, and this image has none; use_tex says why\n");
      __trap();
    }
    int left = 0;
    int top = c * h;
    if (texture_origin != nullptr && (texture_origin != ptr || plane_bytes() != pitch * h)) {
      const std::size_t offset = (row(0, c) - texture_origin) * sizeof(T);
      top = static_cast<int>(offset / pitch);
      left = static_cast<int>((offset - top * pitch) / sizeof(T));
    }
    const float across = texture_coordinate(x, w, left);
    const float down = texture_coordinate(y, h, top);
    if constexpr (sizeof(T) <= 2) {
      constexpr float full_scale = (1 << (8 * sizeof(T) - std::is_signed_v<T>)) - 1;
      return filter == cudaFilterModePoint ? static_cast<float>(tex2D<T>(texture, across, down))
                                           : tex2D<float>(texture, across, down) * full_scale;
    } else {
      return tex2D<T>(texture, across, down);
    }
  }
#endif

 private:
#ifdef __CUDACC__
  __device__ float texture_coordinate(float at, int size, int first) const {
    at = fminf(fmaxf(at, 0.0f), static_cast<float>(size - 1));
    // Rounded here, where a float still has the digits; the sum below may have only 8 to spare.
    if (filter == cudaFilterModePoint) at = floorf(at + 0.5f);
    return at + (static_cast<float>(first) + 0.5f);
  }
#endif

  D_data starting_at(T* first) const {
    if (ptr == nullptr) throw std::logic_error("a view needs an image that is open");
    D_data part = *this;
    part.ptr = first;
    part.plane_pitch = plane_bytes();
    if (texture_origin == nullptr) part.texture_origin = ptr;
    return part;
  }

  int checked_channels() const {
    if (slices < 1 || frames < 1 || ch % slices != 0 || ch / slices % frames != 0) {
      throw std::invalid_argument("the image's slices and frames do not divide its planes");
    }
    return channels();
  }

  static void require_inside(const char* what, int first, int count, int size) {
    if (first >= 0 && count >= 1 && count <= size - first) return;
    char text[128];
    std::snprintf(text, sizeof text, "%s: %d from number %d on are asked for, and the image has %d",
                  what, count, first, size);
    throw std::invalid_argument(text);
  }
};

// A view of device memory that something else owns, such as another library's image.
template <typename T>
D_data<T> view_of(T* first, std::size_t pitch_bytes, int w, int h, int ch = 1,
                  std::size_t plane_pitch_bytes = 0) {
  D_data<T> view{first, pitch_bytes, w, h, ch};
  view.plane_pitch = plane_pitch_bytes != 0 ? plane_pitch_bytes : pitch_bytes * h;
  return view;
}

}  // namespace dmem
