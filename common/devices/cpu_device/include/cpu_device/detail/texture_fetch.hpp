// tex1Dfetch, tex1D and tex2D.
#pragma once

#include "../../texture_types.h"
#include "kernel.hpp"

namespace cpu_device::detail {

// Like the hardware, these deliver four registers, whatever type the caller takes them for.
__device__ uint4 fetch_texel(cudaTextureObject_t texture, int index);
__device__ uint4 sample_texture(cudaTextureObject_t texture, float x, float y);

template <typename T>
CPU_DEVICE_INLINE T from_registers(uint4 texel) {
  using One = typename Component<T>::Type;
  static_assert(sizeof(One) <= 4 && sizeof(T) != 3 * sizeof(One),
                "a texel has 1, 2 or 4 components of at most 32 bits");
  // NOLINTNEXTLINE(bugprone-branch-clone): discarded branches all look empty
  if constexpr (sizeof(T) == sizeof(One)) {
    return from_bits<T>(texel.x);
  } else if constexpr (sizeof(T) == 2 * sizeof(One)) {
    return {from_bits<One>(texel.x), from_bits<One>(texel.y)};
  } else {
    return {from_bits<One>(texel.x), from_bits<One>(texel.y), from_bits<One>(texel.z),
            from_bits<One>(texel.w)};
  }
}

}  // namespace cpu_device::detail

template <typename T>
CPU_DEVICE_INLINE T tex1Dfetch(cudaTextureObject_t texture, int index) {
  return cpu_device::detail::from_registers<T>(cpu_device::detail::fetch_texel(texture, index));
}

template <typename T>
CPU_DEVICE_INLINE T tex2D(cudaTextureObject_t texture, float x, float y) {
  return cpu_device::detail::from_registers<T>(cpu_device::detail::sample_texture(texture, x, y));
}

template <typename T>
CPU_DEVICE_INLINE T tex1D(cudaTextureObject_t texture, float x) {
  return tex2D<T>(texture, x, 0.5f);
}

// The same three, for a caller who would rather not name the type.
template <typename T>
CPU_DEVICE_INLINE void tex1Dfetch(T* value, cudaTextureObject_t texture, int index) {
  *value = tex1Dfetch<T>(texture, index);
}

template <typename T>
CPU_DEVICE_INLINE void tex2D(T* value, cudaTextureObject_t texture, float x, float y) {
  *value = tex2D<T>(texture, x, y);
}

template <typename T>
CPU_DEVICE_INLINE void tex1D(T* value, cudaTextureObject_t texture, float x) {
  *value = tex1D<T>(texture, x);
}
