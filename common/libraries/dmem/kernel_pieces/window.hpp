// Reading the samples around a pixel, some of which may lie beyond the edge.
#pragma once

#include <dmem/border.hpp>

#include "operands.hpp"

namespace dmem::detail {

// The index within [0, size) that stands for one outside it, or -1 for the border's constant. Few
// threads come here, so it is kept out of line.
__device__ __noinline__ inline int index_beyond_edge(int index, int size, Border::Mode mode) {
  if (mode == Border::fill) return -1;
  if (mode == Border::replicate || size == 1) return index < 0 ? 0 : size - 1;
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
    const auto is_below = [](unsigned at, int end) {  // a negative number becomes a large one
      return at < static_cast<unsigned>(max(end, 0));
    };
    return is_below(left, image.w - columns + 1) && is_below(top, image.h - rows + 1);
  }

  __device__ T constant() const { return saturate<T>(border.value); }

  // The index within [0, size) that stands for `at`, or -1 for the border's constant.
  __device__ int index(int at, int size) const {
    return at >= 0 && at < size ? at : index_beyond_edge(at, size, border.mode);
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
    int ys[Rows];
#pragma unroll
    for (int i = 0; i < Columns; ++i) xs[i] = index(left + i, image.w);
#pragma unroll
    for (int r = 0; r < Rows; ++r) ys[r] = index(top + r, image.h);
    const T beyond = constant();
#pragma unroll
    for (int r = 0; r < Rows; ++r) {
#pragma unroll
      for (int i = 0; i < Columns; ++i) {
        const T sample = image.val(max(xs[i], 0), max(ys[r], 0), c);  // so that no branch is needed
        window[r][i] = (ys[r] | xs[i]) < 0 ? beyond : sample;
      }
    }
  }
};

}  // namespace dmem::detail
