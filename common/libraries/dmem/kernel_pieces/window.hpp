// Reading the samples around a pixel, some of which may lie beyond the edge.
#pragma once

#include <dmem/border.hpp>

#include "operands.hpp"

namespace dmem::detail {

// The index within [0, size) that stands for one outside it, for a border that repeats the image.
// Few threads come here, so its division is kept out of line.
__device__ __noinline__ inline int repeated_index(int index, int size, Border::Mode mode) {
  if (size == 1) return 0;
  if (mode == Border::wrap) return index < 0 ? size - 1 - ~index % size : index % size;
  const unsigned repeats_edge = mode == Border::reflect;
  const unsigned period = 2 * (size - 1 + repeats_edge);
  const unsigned phase = (index < 0 ? -index - repeats_edge : index) % period;
  return phase < static_cast<unsigned>(size) ? phase : period - repeats_edge - phase;
}

// An image that can be read at any coordinates.
template <typename T>
struct Bordered {
  D_data<T> image;
  Border border;

  Bordered(const Planes& planes, Border beyond) : image(view_as<T>(planes)), border(beyond) {}

  __device__ bool holds(int left, int top, int columns, int rows) const {
    return left >= 0 && top >= 0 && left <= image.w - columns && top <= image.h - rows;
  }

  __device__ T constant() const { return saturate<T>(border.value); }

  // The index within [0, size) that stands for `at`, or -1 for the border's constant.
  __device__ int index(int at, int size) const {
    if (at >= 0 && at < size) return at;
    if (border.mode == Border::fill) return -1;
    if (border.mode == Border::replicate) return at < 0 ? 0 : size - 1;
    return repeated_index(at, size, border.mode);
  }

  // Fills `window` with the samples of plane c from (left, top) on.
  template <int Rows, int Columns>
  __device__ void load(int left, int top, int c, T (&window)[Rows][Columns]) const {
    if (holds(left, top, Columns, Rows)) {  // one branch, so that none lies between the loads
      load_inside(left, top, c, window);
    } else {
      load_anywhere(left, top, c, window);
    }
  }

  template <int Rows, int Columns>
  __device__ void load_inside(int left, int top, int c, T (&window)[Rows][Columns]) const {
    const char* row = reinterpret_cast<const char*>(image.row(0, c) + static_cast<unsigned>(left)) +
                      static_cast<unsigned>(top) * image.pitch;
#pragma unroll
    for (int r = 0; r < Rows; ++r, row += image.pitch) {
#pragma unroll
      for (int i = 0; i < Columns; ++i) window[r][i] = reinterpret_cast<const T*>(row)[i];
    }
  }

  template <int Rows, int Columns>
  __device__ void load_anywhere(int left, int top, int c, T (&window)[Rows][Columns]) const {
    int xs[Columns];
#pragma unroll
    for (int i = 0; i < Columns; ++i) xs[i] = index(left + i, image.w);
#pragma unroll
    for (int r = 0; r < Rows; ++r) {
      const int y = index(top + r, image.h);
      const T* row = image.row(max(y, 0), c);
#pragma unroll
      for (int i = 0; i < Columns; ++i) window[r][i] = (y | xs[i]) < 0 ? constant() : row[xs[i]];
    }
  }
};

}  // namespace dmem::detail
