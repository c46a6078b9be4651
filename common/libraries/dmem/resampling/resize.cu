// A thread makes a column of results. It works out its samples across once, and the block works out
// those of each row once.
#include <algorithm>

#include "interpolate.hpp"

namespace dmem {
namespace detail {
namespace {

constexpr int resizing_threads = 128;
constexpr int resized_rows = 16;

// How one axis changes. Positions are doubles, since a float has too few digits left at 8192.
struct Axis {
  int from;
  int to;
  double scale;  // old pixels for each new one

  Axis(int old_size, int new_size)
      : from(old_size), to(new_size), scale(static_cast<double>(old_size) / new_size) {}

  // The old pixel that holds the position `halves` / 2, counted in new pixels from the edge. The
  // estimate is corrected with integers, so that it is exact on a boundary between two pixels.
  __device__ int pixel_at(long long halves) const {
    const int estimate = __double2int_rn(0.5 * halves * scale);
    return estimate - (2LL * estimate * to > halves * from);
  }

  // How much of the new pixel `index` the old pixel `old` covers, from 0 to 1.
  __device__ float coverage(int index, int old) const {
    const long long start = max(1LL * index * from, 1LL * old * to);
    const long long end = min((index + 1LL) * from, (old + 1LL) * to);
    return end > start ? static_cast<float>(end - start) / from : 0.0f;
  }

  // The most old pixels that a new one overlaps.
  int most_covered() const {
    return from / to + (from % to == 0 ? 0 : to % (from % to) == 0 ? 1 : 2);
  }
};

template <int Taps>
struct Sources {
  int indices[Taps];
  float weights[Taps];
};

template <int Taps>
__device__ Sources<Taps> sources_of(const Axis& axis, int index, bool is_area) {
  Sources<Taps> sources;
  if (Taps == 1) {
    sources.indices[0] = axis.pixel_at(2LL * index + 1);
    sources.weights[0] = 1;
  } else if (is_area) {
    const int first = axis.pixel_at(2LL * index);
#pragma unroll
    for (int k = 0; k < Taps; ++k) {
      sources.weights[k] = axis.coverage(index, first + k);
      sources.indices[k] = sources.weights[k] > 0 ? first + k : first;  // read nothing outside
    }
  } else if constexpr (Taps != 3) {
    const double centre = (index + 0.5) * axis.scale - 0.5;
    const int below = __double2int_rd(centre);
    interpolation_weights(static_cast<float>(centre - below), sources.weights);
#pragma unroll
    for (int k = 0; k < Taps; ++k) {
      sources.indices[k] = min(max(below + k - (Taps - 1) / 2, 0), axis.from - 1);
    }
  }
  return sources;
}

template <int Taps, typename T>
__global__ void __launch_bounds__(resizing_threads)
    resize_columns(D_data<T> from, D_data<T> to, Axis across, Axis down, bool is_area,
                   Tiles tiles) {
  constexpr int at_once = Taps == 1 ? 16 : Taps == 2 ? 8 : 4;  // loaded before the first is used
  __shared__ Sources<Taps> rows[resized_rows];
  const int3 tile = tiles.mine();
  const int x = tile.x * resizing_threads + threadIdx.x;
  const int top = tile.y * resized_rows;
  if (threadIdx.x < resized_rows) {
    const int y = top + threadIdx.x;
    rows[threadIdx.x] = sources_of<Taps>(down, min(y, to.h - 1), is_area || Taps == 3);
  }
  __syncthreads();
  if (x >= to.w) return;
  const Sources<Taps> columns = sources_of<Taps>(across, x, is_area || Taps == 3);
  const char* tops[Taps];
#pragma unroll
  for (int i = 0; i < Taps; ++i) {
    tops[i] = reinterpret_cast<const char*>(from.row(0, tile.z) + columns.indices[i]);
  }

#pragma unroll 1
  for (int first = 0; first < resized_rows && top + first < to.h; first += at_once) {
    T windows[at_once][Taps][Taps];
#pragma unroll
    for (int r = 0; r < at_once; ++r) {
#pragma unroll
      for (int j = 0; j < Taps; ++j) {
        const std::size_t offset = static_cast<unsigned>(rows[first + r].indices[j]) * from.pitch;
#pragma unroll
        for (int i = 0; i < Taps; ++i)
          windows[r][j][i] = *reinterpret_cast<const T*>(tops[i] + offset);
      }
    }
#pragma unroll
    for (int r = 0; r < at_once; ++r) {
      const T result = interpolated(windows[r], columns.weights, rows[first + r].weights);
      if (top + first + r < to.h) to.val(x, top + first + r, tile.z) = result;
    }
  }
}

// For a reduction so strong that a new pixel covers more than 4 old ones along an axis.
template <typename T>
__global__ void __launch_bounds__(resizing_threads)
    average_areas(D_data<T> from, D_data<T> to, Axis across, Axis down, Tiles tiles) {
  const int3 tile = tiles.mine();
  const int x = tile.x * resizing_threads + threadIdx.x;
  if (x >= to.w) return;
  const auto last_of = [](const Axis& axis, int index) {
    const int next = axis.pixel_at(2LL * index + 2);
    return axis.coverage(index, next) > 0 ? next : next - 1;
  };
  const int left = across.pixel_at(2LL * x);
  const int right = last_of(across, x);
  const float left_weight = across.coverage(x, left);
  const float right_weight = across.coverage(x, right);
  const float inner_weight = across.coverage(x, left + 1);
  const int bottom = last_of(down, tile.y);
  double sum = 0;
  for (int y = down.pixel_at(2LL * tile.y); y <= bottom; ++y) {
    const T* row = from.row(y, tile.z);
    std::conditional_t<is_narrow<T>, unsigned long long, double> inner = 0;
#pragma unroll 4
    for (int i = left + 1; i < right; ++i) inner += row[i];
    float of_row = left_weight * to_float(row[left]) + inner_weight * static_cast<float>(inner);
    if (right > left) of_row += right_weight * to_float(row[right]);
    sum += down.coverage(tile.y, y) * of_row;
  }
  to.val(x, tile.y, tile.z) = saturate<T>(static_cast<float>(sum));
}

}  // namespace
}  // namespace detail

void resize(const AnyImage& from, const AnyImage& to, Interpolation interpolation,
            StreamRef stream) {
  using namespace detail;
  require_resamplable(from, to, "resize");
  const Axis across(from.shape.w, to.shape.w);
  const Axis down(from.shape.h, to.shape.h);
  const bool is_area = interpolation == Interpolation::area;
  const int taps = is_area ? std::max({2, across.most_covered(), down.most_covered()})
                   : interpolation == Interpolation::cubic  ? 4
                   : interpolation == Interpolation::linear ? 2
                                                            : 1;
  with_sample_type(from, [&](auto sample) {
    using T = decltype(sample);
    const auto launch_columns = [&](auto constant) {
      const Tiles tiles = tiles_of(to.shape, resizing_threads, resized_rows);
      resize_columns<decltype(constant)::value><<<tiles.blocks(), resizing_threads, 0, stream>>>(
          view_as<T>(from), view_as<T>(to), across, down, is_area, tiles);
    };
    if (with_constant<1, 2, 3, 4>(taps, launch_columns)) return;
    const Tiles tiles = tiles_of(to.shape, resizing_threads, 1);
    average_areas<<<tiles.blocks(), resizing_threads, 0, stream>>>(view_as<T>(from), view_as<T>(to),
                                                                   across, down, tiles);
  });
  CUDA_CHECK(cudaGetLastError());
}

}  // namespace dmem
