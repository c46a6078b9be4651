// D_data: what a kernel needs to know of an image. It owns nothing; pass it by value.
#pragma once

#include <cuda_runtime.h>

#include <cstddef>
#include <cstdio>
#include <type_traits>

namespace dmem {

// The channels lie one below another in a single pitched allocation of h * ch rows.
template <typename T>
struct D_data {
  T* ptr = nullptr;
  std::size_t pitch = 0;  // bytes from one row to the next
  int w = 0;
  int h = 0;
  int ch = 0;
  cudaTextureObject_t texture = 0;  // over all h * ch rows; 0 if there is none
  cudaTextureFilterMode filter = cudaFilterModePoint;

  // A device address, which host code may work out but not follow.
  __host__ __device__ T* row(int y, int c = 0) const {
    const std::size_t number = static_cast<std::size_t>(c) * h + y;
    return reinterpret_cast<T*>(reinterpret_cast<char*>(ptr) + number * pitch);
  }

#ifdef __CUDACC__
  // Checks no bounds.
  __device__ T& val(int x, int y = 0, int c = 0) const { return row(y, c)[x]; }

  // Reads through the texture. Whole coordinates are pixel centres, and are clamped within channel
  // c. Integers of 8 and 16 bits come back as floats in their own units, and other types as they
  // are.
  __device__ auto tex(float x, float y = 0, int c = 0) const {
    static_assert(sizeof(T) <= 8 && !std::is_same_v<T, double>,
                  "tex: no texture holds double precision; use val");
    if (texture == 0) {
      printf("dmem: tex needs a texture, and this image has none; use_tex says why\n");
      __trap();
    }
    float down = fminf(fmaxf(y, 0.0f), static_cast<float>(h - 1));
    // Rounded here, where a float still has the digits; the sum below may have only 8 to spare.
    if (filter == cudaFilterModePoint) down = floorf(down + 0.5f);
    down += static_cast<float>(c * h) + 0.5f;
    if constexpr (sizeof(T) <= 2) {
      constexpr float full_scale = (1 << (8 * sizeof(T) - std::is_signed_v<T>)) - 1;
      return filter == cudaFilterModePoint ? static_cast<float>(tex2D<T>(texture, x + 0.5f, down))
                                           : tex2D<float>(texture, x + 0.5f, down) * full_scale;
    } else {
      return tex2D<T>(texture, x + 0.5f, down);
    }
  }
#endif
};

}  // namespace dmem
