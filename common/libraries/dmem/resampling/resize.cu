// A block makes a tile of results in two steps. It resizes the old rows that the tile needs across,
// each of them once, into shared memory. Then it combines those into new rows.
#include <algorithm>

#include "interpolate.hpp"

namespace dmem {
namespace detail {
namespace {

constexpr int resizing_threads = 128;
constexpr int resizing_blocks = 8;     // on a multiprocessor
constexpr int held_rows = warp_lanes;  // old rows in shared memory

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
struct alignas(widest_access(Taps*(sizeof(int) + sizeof(float)))) Sources {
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
    // In units of which an old pixel has axis.to, and a new one axis.from.
    int offered = static_cast<int>((first + 1LL) * axis.to - 1LL * index * axis.from);
    int uncovered = axis.from;
#pragma unroll
    for (int k = 0; k < Taps; ++k, offered = axis.to) {
      const int covered = min(offered, uncovered);
      uncovered -= covered;
      sources.weights[k] = covered > 0 ? static_cast<float>(covered) / axis.from : 0.0f;
      sources.indices[k] = covered > 0 ? first + k : first;  // read nothing outside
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

// How the new rows are divided among tiles.
struct Bands {
  bool share_rows;  // neighbouring new rows have old ones in common
  int rows;
};

Bands bands_of(const Axis& down, int taps, Shape to) {
  const bool share_rows = down.scale < taps;
  constexpr double margin = 0.01;  // for the rounding of positions
  const double fitting =
      share_rows ? (held_rows - taps - margin) / down.scale + 1 : 1.0 * held_rows / taps;
  // A small image gets lower tiles, so that there are enough of them to fill the card.
  const double filling =
      1.0 * to.rows() * to.w / (resizing_threads * resizing_blocks * multiprocessors());
  return {share_rows,
          static_cast<int>(std::min({fitting, std::max(filling, 8.0), 1.0 * warp_lanes}))};
}

// The old rows that a tile holds, and which of them each of its new rows takes.
template <int Taps>
struct HeldRows {
  std::size_t offsets[held_rows];  // in the old plane, in bytes
  int count;
  Sources<Taps> sources[warp_lanes];

  // Called by one warp. Each lane has the sources of a new row, or of the last of the `rows`.
  __device__ void choose(Sources<Taps> mine, int rows, bool share_rows, std::size_t pitch) {
    const int lane = threadIdx.x;
    int highest = 0;
#pragma unroll
    for (int k = 0; k < Taps; ++k) highest = max(highest, mine.indices[k]);
    const int first = __shfl_sync(~0u, mine.indices[0], 0);
    const int last = __shfl_sync(~0u, highest, warp_lanes - 1);
    const int needed = share_rows ? last - first + 1 : rows * Taps;
    if (lane == 0) count = needed;
    if (share_rows || lane >= needed) {
      offsets[lane] = static_cast<unsigned>(share_rows ? min(first + lane, last) : last) * pitch;
    }
    if (lane >= rows) return;
#pragma unroll
    for (int k = 0; k < Taps; ++k) {
      if (!share_rows) offsets[lane * Taps + k] = static_cast<unsigned>(mine.indices[k]) * pitch;
      mine.indices[k] = share_rows ? mine.indices[k] - first : lane * Taps + k;
    }
    sources[lane] = mine;
  }
};

template <int Taps, typename T>
__global__ void __launch_bounds__(resizing_threads, resizing_blocks)
    resize_tile(D_data<T> from, D_data<T> to, Axis across, Axis down, bool is_area, Bands bands,
                Tiles tiles) {
  constexpr int at_once = Taps == 1 ? 32 : Taps == 2 ? 16 : 8;  // loaded before the first is used
  __shared__ HeldRows<Taps> held;
  __shared__ Run<float, 4> between[held_rows][warp_lanes];
  const int3 tile = tiles.mine();
  const int left = tile.x * resizing_threads;
  const int top = tile.y * bands.rows;
  const int rows = min(bands.rows, to.h - top);
  const int thread = threadIdx.x;
  is_area = is_area || Taps == 3;
  if (thread < warp_lanes) {
    held.choose(sources_of<Taps>(down, top + min(thread, rows - 1), is_area), rows,
                bands.share_rows, from.pitch);
  }
  const Sources<Taps> columns = sources_of<Taps>(across, min(left + thread, to.w - 1), is_area);
  const char* tops[Taps];
#pragma unroll
  for (int i = 0; i < Taps; ++i) {
    tops[i] = reinterpret_cast<const char*>(from.row(0, tile.z) + columns.indices[i]);
  }
  __syncthreads();

  // Across, a thread has one column.
#pragma unroll 1
  for (int first = 0; first < held.count; first += at_once) {
    T samples[at_once][Taps];
#pragma unroll
    for (int r = 0; r < at_once; ++r) {
#pragma unroll
      for (int i = 0; i < Taps; ++i) {
        samples[r][i] = *reinterpret_cast<const T*>(tops[i] + held.offsets[first + r]);
      }
    }
#pragma unroll
    for (int r = 0; r < at_once; ++r) {
      between[first + r][threadIdx.x / 4].set(threadIdx.x % 4,
                                              weighted_sum(samples[r], columns.weights));
    }
  }
  __syncthreads();

  // Down, a warp has one row at a time, and a lane four columns.
  const int lane = threadIdx.x % warp_lanes;
  const int x = left + 4 * lane;
  if (x >= to.w) return;
#pragma unroll 1
  for (int r = thread / warp_lanes; r < rows; r += resizing_threads / warp_lanes) {
    const Sources<Taps> sources = held.sources[r];
    float samples[4][Taps];
#pragma unroll
    for (int j = 0; j < Taps; ++j) {
      const Run<float, 4> four = between[sources.indices[j]][lane];
#pragma unroll
      for (int i = 0; i < 4; ++i) samples[i][j] = four[i];
    }
    Run<T, 4> results{};
#pragma unroll
    for (int i = 0; i < 4; ++i) {
      results.set(i, saturate_in_word<T>(weighted_sum(samples[i], sources.weights)));
    }
    store_run(to.row(top + r, tile.z) + x, to.w - x, results);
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
    const auto launch_tiles = [&](auto constant) {
      const Bands bands = bands_of(down, taps, to.shape);
      const Tiles tiles = tiles_of(to.shape, resizing_threads, bands.rows);
      resize_tile<decltype(constant)::value><<<tiles.blocks(), resizing_threads, 0, stream>>>(
          view_as<T>(from), view_as<T>(to), across, down, is_area, bands, tiles);
    };
    if (with_constant<1, 2, 3, 4>(taps, launch_tiles)) return;
    const Tiles tiles = tiles_of(to.shape, resizing_threads, 1);
    average_areas<<<tiles.blocks(), resizing_threads, 0, stream>>>(view_as<T>(from), view_as<T>(to),
                                                                   across, down, tiles);
  });
  CUDA_CHECK(cudaGetLastError());
}

}  // namespace dmem
