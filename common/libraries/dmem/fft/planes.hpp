// Visiting the samples of an image in a kernel.
#pragma once

#include <algorithm>

#include "geometry.hpp"

namespace dmem::detail {

inline int rank_of(FftAxes axes) { return axes == FftAxes::x ? 1 : axes == FftAxes::xy ? 2 : 3; }

inline dim3 sample_block() { return {64, 4}; }

// Each thread gets several rows.
inline dim3 sample_grid(Shape shape) {
  constexpr int most_blocks = 65535;
  return dim3((shape.w - 1) / 64 + 1, std::min((shape.h - 1) / 32 + 1, most_blocks),
              std::min(shape.ch, most_blocks));
}

// Calls visit(x, y, c) for this thread's share of a launch of sample_grid() by sample_block().
template <typename T, typename Visit>
__device__ void for_each_sample(const D_data<T>& image, Visit visit) {
  const unsigned x = blockIdx.x * blockDim.x + threadIdx.x;
  if (x >= static_cast<unsigned>(image.w)) return;
  for (unsigned c = blockIdx.z; c < static_cast<unsigned>(image.ch); c += gridDim.z) {
    for (unsigned y = blockIdx.y * blockDim.y + threadIdx.y; y < static_cast<unsigned>(image.h);
         y += gridDim.y * blockDim.y) {
      visit(static_cast<int>(x), static_cast<int>(y), static_cast<int>(c));
    }
  }
}

// (index + by) % n, for 0 <= by <= n.
__device__ inline int rotated(int index, int by, int n) {
  return index < n - by ? index + by : index - (n - by);
}

// What each axis is rotated by, so that element i comes from rotated(i, by, n).
inline int3 rotation(Shape shape, FftAxes axes, bool back) {
  const auto by = [&](int n, int axis) {
    if (axis > rank_of(axes)) return 0;
    return back ? n / 2 : n - n / 2;
  };
  return make_int3(by(shape.w, 1), by(shape.h, 2), by(shape.ch, 3));
}

}  // namespace dmem::detail
