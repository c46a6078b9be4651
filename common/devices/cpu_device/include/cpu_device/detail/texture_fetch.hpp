// How kernels read textures.
#pragma once

#include "../../texture_types.h"

#define CPU_DEVICE_TEXEL __device__ inline __attribute__((always_inline))

namespace cpu_device::detail {

// The hardware delivers four registers, whatever type the caller takes them for.
template <typename T>
CPU_DEVICE_TEXEL T from_registers(unsigned x, unsigned y, unsigned z, unsigned w) {
  using One = typename Component<T>::Type;
  static_assert(sizeof(One) <= 4 && sizeof(T) != 3 * sizeof(One),
                "a texel has 1, 2 or 4 components of at most 32 bits");
  using Word = std::conditional_t<sizeof(One) == 4, unsigned,
                                  std::conditional_t<sizeof(One) == 2, unsigned short, char>>;
#define CPU_DEVICE_AS(Type, bits) __builtin_bit_cast(Type, static_cast<Word>(bits))
  // NOLINTNEXTLINE(bugprone-branch-clone): discarded branches all look empty
  if constexpr (sizeof(T) == sizeof(One)) {
    return CPU_DEVICE_AS(T, x);
  } else if constexpr (sizeof(T) == 2 * sizeof(One)) {
    return {CPU_DEVICE_AS(One, x), CPU_DEVICE_AS(One, y)};
  } else {
    return {CPU_DEVICE_AS(One, x), CPU_DEVICE_AS(One, y), CPU_DEVICE_AS(One, z),
            CPU_DEVICE_AS(One, w)};
  }
#undef CPU_DEVICE_AS
}

}  // namespace cpu_device::detail

template <typename T>
CPU_DEVICE_TEXEL T tex1Dfetch(cudaTextureObject_t texture, int index) {
  unsigned r, g, b, a;
  asm volatile("builtin.tex.fetch {%0, %1, %2, %3}, %4, %5;"
               : "=r"(r), "=r"(g), "=r"(b), "=r"(a)
               : "l"(texture), "r"(index));
  return cpu_device::detail::from_registers<T>(r, g, b, a);
}

template <typename T>
CPU_DEVICE_TEXEL T tex2D(cudaTextureObject_t texture, float x, float y) {
  unsigned r, g, b, a;
  asm volatile("builtin.tex.sample {%0, %1, %2, %3}, %4, %5, %6;"
               : "=r"(r), "=r"(g), "=r"(b), "=r"(a)
               : "l"(texture), "f"(x), "f"(y));
  return cpu_device::detail::from_registers<T>(r, g, b, a);
}

template <typename T>
CPU_DEVICE_TEXEL T tex1D(cudaTextureObject_t texture, float x) {
  return tex2D<T>(texture, x, 0.5f);
}

// The same three, for a caller who would rather not name the type.
template <typename T>
CPU_DEVICE_TEXEL void tex1Dfetch(T* value, cudaTextureObject_t texture, int index) {
  *value = tex1Dfetch<T>(texture, index);
}

template <typename T>
CPU_DEVICE_TEXEL void tex2D(T* value, cudaTextureObject_t texture, float x, float y) {
  *value = tex2D<T>(texture, x, y);
}

template <typename T>
CPU_DEVICE_TEXEL void tex1D(T* value, cudaTextureObject_t texture, float x) {
  *value = tex1D<T>(texture, x);
}
