// Texture objects, and the CUDA arrays that can stand behind them.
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

struct TexelRows {
  TexelFormat format;
  std::uintptr_t base;
  std::size_t width;
  std::size_t height;  // 0 for one dimension
  std::size_t pitch_bytes;
};

// An array is a packed allocation whose address the program never gets. Refuses a dead handle.
const TexelRows& find_array(const cudaArray* handle);

struct Texture {
  TexelRows rows;
  cudaTextureDesc reading;
  Origin origin;
};

std::map<cudaTextureObject_t, Texture>& all_textures();

}  // namespace cpu_device::detail
