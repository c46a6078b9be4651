// Copies and fills, of which the 1D and 2D ones are special cases of the 3D.
#pragma once

#include <cstdint>

#include "execute/graph.hpp"

namespace cpu_device::detail {

// One side of a transfer: where its first row is, and the steps to the others.
struct Rows {
  Rows(const void* first, std::size_t row_step_bytes, std::size_t slice_step_bytes = 0)
      : start(reinterpret_cast<std::uintptr_t>(first)),
        pitch_bytes(row_step_bytes),
        slice_bytes(slice_step_bytes) {}

  std::uintptr_t start;
  std::size_t pitch_bytes;
  std::size_t slice_bytes;
};

// The stream of an asynchronous call.
using When = std::optional<cudaStream_t>;
constexpr When blocking;

struct Copy {
  Rows to;
  Rows from;
  cudaExtent extent;
  cudaMemcpyKind kind;
};

// The extent's width is in bytes. They refuse what the real runtime refuses.
void copy(const Rows& to, const Rows& from, cudaExtent extent, cudaMemcpyKind kind, When when);
void copy_2d(const Rows& to, const Rows& from, std::size_t width, std::size_t height,
             cudaMemcpyKind kind, When when);
void fill(const Rows& to, cudaExtent extent, int value, When when);

// The same, for a graph. A fill's width is in elements.
Node copy_node(const Copy& copy);
Node fill_node(const cudaMemsetParams& fill, std::size_t depth = 1, std::size_t slice_bytes = 0);

// Reads the arguments of cudaMemcpy3D.
Copy copy_described_by(const cudaMemcpy3DParms* parameters);
void require_width_within_pitch(std::size_t width, std::size_t pitch, const char* side,
                                cudaError_t error);

// Refuses a direction that takes an array for host memory.
void require_direction(cudaMemcpyKind kind, bool to_array, bool from_array);

inline bool is_empty(cudaExtent extent) {
  return extent.width == 0 || extent.height == 0 || extent.depth == 0;
}

}  // namespace cpu_device::detail
