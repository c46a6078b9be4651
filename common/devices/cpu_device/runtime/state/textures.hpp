// Texture and surface objects, and the CUDA arrays that can stand behind them.
#pragma once

#include "state/arena.hpp"

namespace cpu_device::detail {

struct TexelFormat {
  cudaChannelFormatKind kind;
  int components;
  int component_bytes;

  std::size_t bytes() const { return std::size_t{1} * components * component_bytes; }
};

// Refuses what no texture can hold.
TexelFormat read_format(const cudaChannelFormatDesc& description);

// An array, a level of a mipmapped one, or the linear or pitched memory behind a texture.
struct Texels {
  TexelFormat format;
  Geometry geometry;
  std::uintptr_t base;
  cudaExtent extent;  // as the program gave it: 0 for an axis that is missing; layers are depth
  std::size_t pitch_bytes;
  unsigned flags = 0;

  std::size_t rows() const { return std::max<std::size_t>(extent.height, 1); }
  std::size_t slices() const { return std::max<std::size_t>(extent.depth, 1); }
  std::uintptr_t row_at(std::size_t y, std::size_t z) const {
    return base + (z * rows() + y) * pitch_bytes;
  }
};

// "a layered 2D array"
const char* describe_geometry(Geometry geometry);

// An array is a packed allocation whose address the program never gets.
std::map<const cudaArray*, Texels>& all_arrays();
std::map<const cudaMipmappedArray*, std::vector<cudaArray_t>>& all_mipmaps();

// They refuse a dead handle.
const Texels& find_array(const cudaArray* handle);
const std::vector<cudaArray_t>& find_mipmap(const cudaMipmappedArray* handle);

struct Texture {
  std::vector<Texels> levels;
  cudaResourceDesc resource;
  cudaTextureDesc reading;
  Origin origin;
};
std::map<cudaTextureObject_t, Texture>& all_textures();

struct Surface {
  Texels texels;
  Origin origin;
};
std::map<cudaSurfaceObject_t, Surface>& all_surfaces();

}  // namespace cpu_device::detail
