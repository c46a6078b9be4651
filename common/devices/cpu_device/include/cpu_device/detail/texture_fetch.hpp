// How kernels reach textures and surfaces.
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

template <typename T, Geometry Shape>
CPU_DEVICE_TEXEL T sample(cudaTextureObject_t texture, float x, float y, float z, int layer,
                          float level) {
  unsigned r, g, b, a;
  asm volatile("builtin.tex.sample {%0, %1, %2, %3}, %4, %5, %6, %7, %8, %9, %10;"
               : "=r"(r), "=r"(g), "=r"(b), "=r"(a)
               : "l"(texture), "n"(int(Shape)), "f"(x), "f"(y), "f"(z), "r"(layer), "f"(level));
  return from_registers<T>(r, g, b, a);
}

// A surface moves bytes, whatever the array's format is.
struct SurfaceWords {
  unsigned long long low, high;
};

template <typename T, Geometry Shape>
CPU_DEVICE_TEXEL T load_surface(cudaSurfaceObject_t surface, int x, int y, int z, int mode) {
  static_assert(16 % sizeof(T) == 0, "a surface is read 1, 2, 4, 8 or 16 bytes at a time");
  SurfaceWords words;
  asm volatile("builtin.surf.read {%0, %1}, %2, %3, %4, %5, %6, %7, %8;"
               : "=l"(words.low), "=l"(words.high)
               : "l"(surface), "n"(int(Shape)), "n"(sizeof(T)), "r"(x), "r"(y), "r"(z), "r"(mode));
  T value;
  __builtin_memcpy(&value, &words, sizeof value);
  return value;
}

template <typename T, Geometry Shape>
CPU_DEVICE_TEXEL void store_surface(T value, cudaSurfaceObject_t surface, int x, int y, int z,
                                    int mode) {
  static_assert(16 % sizeof(T) == 0, "a surface is written 1, 2, 4, 8 or 16 bytes at a time");
  SurfaceWords words{};
  __builtin_memcpy(&words, &value, sizeof value);
  asm volatile("builtin.surf.write _, %0, %1, %2, %3, %4, %5, %6, %7, %8;"
               :
               : "l"(surface), "n"(int(Shape)), "n"(sizeof(T)), "r"(x), "r"(y), "r"(z), "r"(mode),
                 "l"(words.low), "l"(words.high));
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
CPU_DEVICE_TEXEL T tex2Dgather(cudaTextureObject_t texture, float x, float y, int component = 0) {
  unsigned r, g, b, a;
  asm volatile("builtin.tex.gather {%0, %1, %2, %3}, %4, %5, %6, %7;"
               : "=r"(r), "=r"(g), "=r"(b), "=r"(a)
               : "l"(texture), "f"(x), "f"(y), "r"(component));
  return cpu_device::detail::from_registers<T>(r, g, b, a);
}

// Each function has a second form, for a caller who would rather not name the type.
template <typename T>
CPU_DEVICE_TEXEL void tex1Dfetch(T* value, cudaTextureObject_t texture, int index) {
  *value = tex1Dfetch<T>(texture, index);
}
template <typename T>
CPU_DEVICE_TEXEL void tex2Dgather(T* value, cudaTextureObject_t texture, float x, float y,
                                  int component = 0) {
  *value = tex2Dgather<T>(texture, x, y, component);
}

// NOLINTBEGIN(bugprone-macro-parentheses): these are names and lists
#define CPU_DEVICE_LIST(...) __VA_ARGS__
#define CPU_DEVICE_SAMPLER(name, shape, arguments, ...)                            \
  template <typename T>                                                            \
  CPU_DEVICE_TEXEL T name(cudaTextureObject_t texture, __VA_ARGS__) {              \
    return cpu_device::detail::sample<T, cpu_device::detail::Geometry::shape>(     \
        texture, CPU_DEVICE_LIST arguments);                                       \
  }                                                                                \
  template <typename T>                                                            \
  CPU_DEVICE_TEXEL void name(T* value, cudaTextureObject_t texture, __VA_ARGS__) { \
    *value = cpu_device::detail::sample<T, cpu_device::detail::Geometry::shape>(   \
        texture, CPU_DEVICE_LIST arguments);                                       \
  }
#define CPU_DEVICE_TEXTURE(name, shape, at, ...)                        \
  CPU_DEVICE_SAMPLER(name, shape, (CPU_DEVICE_LIST at, 0), __VA_ARGS__) \
  CPU_DEVICE_SAMPLER(name##Lod, shape, (CPU_DEVICE_LIST at, level), __VA_ARGS__, float level)

#define CPU_DEVICE_MODE cudaSurfaceBoundaryMode mode = cudaBoundaryModeTrap
#define CPU_DEVICE_SURFACE(name, shape, at, ...)                                             \
  template <typename T>                                                                      \
  CPU_DEVICE_TEXEL T name##read(cudaSurfaceObject_t surface, __VA_ARGS__, CPU_DEVICE_MODE) { \
    return cpu_device::detail::load_surface<T, cpu_device::detail::Geometry::shape>(         \
        surface, CPU_DEVICE_LIST at, mode);                                                  \
  }                                                                                          \
  template <typename T>                                                                      \
  CPU_DEVICE_TEXEL void name##read(T* value, cudaSurfaceObject_t surface, __VA_ARGS__,       \
                                   CPU_DEVICE_MODE) {                                        \
    *value = cpu_device::detail::load_surface<T, cpu_device::detail::Geometry::shape>(       \
        surface, CPU_DEVICE_LIST at, mode);                                                  \
  }                                                                                          \
  template <typename T>                                                                      \
  CPU_DEVICE_TEXEL void name##write(T value, cudaSurfaceObject_t surface, __VA_ARGS__,       \
                                    CPU_DEVICE_MODE) {                                       \
    cpu_device::detail::store_surface<T, cpu_device::detail::Geometry::shape>(               \
        value, surface, CPU_DEVICE_LIST at, mode);                                           \
  }
// NOLINTEND(bugprone-macro-parentheses)

CPU_DEVICE_TEXTURE(tex1D, line, (x, 0, 0, 0), float x)
CPU_DEVICE_TEXTURE(tex2D, plane, (x, y, 0, 0), float x, float y)
CPU_DEVICE_TEXTURE(tex3D, volume, (x, y, z, 0), float x, float y, float z)
CPU_DEVICE_TEXTURE(tex1DLayered, lines, (x, 0, 0, layer), float x, int layer)
CPU_DEVICE_TEXTURE(tex2DLayered, planes, (x, y, 0, layer), float x, float y, int layer)
CPU_DEVICE_TEXTURE(texCubemap, cube, (x, y, z, 0), float x, float y, float z)
CPU_DEVICE_TEXTURE(texCubemapLayered, cubes, (x, y, z, layer), float x, float y, float z, int layer)

CPU_DEVICE_SURFACE(surf1D, line, (x, 0, 0), int x)
CPU_DEVICE_SURFACE(surf2D, plane, (x, y, 0), int x, int y)
CPU_DEVICE_SURFACE(surf3D, volume, (x, y, z), int x, int y, int z)
CPU_DEVICE_SURFACE(surf1DLayered, lines, (x, 0, layer), int x, int layer)
CPU_DEVICE_SURFACE(surf2DLayered, planes, (x, y, layer), int x, int y, int layer)
CPU_DEVICE_SURFACE(surfCubemap, cube, (x, y, face), int x, int y, int face)
CPU_DEVICE_SURFACE(surfCubemapLayered, cubes, (x, y, face), int x, int y, int face)

#undef CPU_DEVICE_SURFACE
#undef CPU_DEVICE_MODE
#undef CPU_DEVICE_TEXTURE
#undef CPU_DEVICE_SAMPLER
#undef CPU_DEVICE_LIST
#undef CPU_DEVICE_TEXEL
