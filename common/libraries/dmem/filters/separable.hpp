// A filter that works down the columns and then along the rows, in one launch. A block combines a
// strip of the image downwards, from global into shared memory, and then combines that strip
// across.
//
// A `Combine` says what combining is. It has start(), add(so_far, weight, sample), and oriented(),
// which is applied to each sample on the way in and to each result on the way out. Its
// try_shortcut() may do the work of wide::slide in a cheaper way, and says whether it did.
#pragma once

#include <algorithm>
#include <vector>

#include "../kernel_pieces/window.hpp"

namespace dmem::detail {

constexpr int most_taps = 255;

struct WeightedSum {
  __device__ float start() const { return 0; }
  __device__ float add(float sum, float weight, float sample) const {
    return sum + weight * sample;
  }
  __device__ float oriented(float value) const { return value; }

  template <typename T, typename Load, typename Prepare, int Results>
  __device__ bool try_shortcut(int, Load, Prepare, float (&)[Results]) const {
    return false;
  }
};

// Tap k reads the sample k - count / 2 places on.
template <int Room>
struct Taps {
  int count;
  float weights[Room] = {};

  explicit Taps(const std::vector<float>& given) : count(static_cast<int>(given.size())) {
    std::copy(given.begin(), given.end(), weights);
  }
};

// A small radius that the compiler knows. A thread holds the whole window of four columns in
// registers, so all of its loads are under way together.
namespace narrow {

constexpr int threads = 128;
constexpr int strip_h = 8;

// The columns on each side of a strip that are read and not written.
__host__ __device__ constexpr int halo(int radius) { return (radius + 3) / 4 * 4; }
__host__ __device__ constexpr int strip_w(int radius) { return 4 * threads - 2 * halo(radius); }

template <int Rows, typename T>
__device__ void load_columns(const Bordered<T>& from, bool is_aligned, int x, int top, int c,
                             Run<T, 4> (&window)[Rows]) {
  if (is_aligned && from.holds(x, top, 4, Rows)) {
    const char* row = reinterpret_cast<const char*>(from.image.row(top, c) + x);
#pragma unroll
    for (int r = 0; r < Rows; ++r, row += from.image.pitch) {
      window[r] = load_run<4, true>(reinterpret_cast<const T*>(row), 4);
    }
    return;
  }
  T samples[Rows][4];
  from.load_anywhere(x, top, c, samples);
#pragma unroll
  for (int r = 0; r < Rows; ++r) window[r] = gather<4>(samples[r], 1);
}

template <int Radius, typename T, typename Combine>
__global__ void __launch_bounds__(threads, Radius <= 1   ? 8
                                           : Radius <= 4 ? 5
                                                         : 4)
    filter(Bordered<T> from, bool is_aligned, AnyOutput to, Combine combine,
           Taps<2 * Radius + 1> across, Taps<2 * Radius + 1> down, Tiles tiles) {
  constexpr int taps = 2 * Radius + 1;
  constexpr int margin = halo(Radius);
  __shared__ Run<float, 4> strip[strip_h][threads];
  const int3 tile = tiles.mine();
  const int t = threadIdx.x;
  const int x = tile.x * strip_w(Radius) + 4 * t;
  const int top = tile.y * strip_h;

  if (x - 2 * margin < to.w) {
    Run<T, 4> window[strip_h + taps - 1];
    load_columns(from, is_aligned, x - margin, top - Radius, tile.z, window);
#pragma unroll
    for (int r = 0; r < strip_h; ++r) {
      Run<float, 4> results;
#pragma unroll
      for (int i = 0; i < 4; ++i) {
        float result = combine.start();
#pragma unroll
        for (int k = 0; k < taps; ++k) {
          result =
              combine.add(result, down.weights[k], combine.oriented(to_float(window[r + k][i])));
        }
        results.set(i, result);
      }
      strip[r][t] = results;
    }
  }
  __syncthreads();

  if (4 * t >= strip_w(Radius) || x >= to.w) return;
  const Share<4, 1> share{x, to.w - x, to.is_aligned && to.w - x >= 4};
#pragma unroll 1
  for (int r = 0; r < min(strip_h, to.h - top); ++r) {
    Run<float, 4> near[1 + margin / 2];
#pragma unroll
    for (int i = 0; i <= margin / 2; ++i) near[i] = strip[r][t + i];
    float results[4];
#pragma unroll
    for (int i = 0; i < 4; ++i) {
      float result = combine.start();
#pragma unroll
      for (int k = 0; k < taps; ++k) {
        const int at = margin - Radius + i + k;
        result = combine.add(result, across.weights[k], near[at / 4][at % 4]);
      }
      results[i] = combine.oriented(result);
    }
    to.store(share, top + r, tile.z, results);
  }
}

}  // namespace narrow

// Any number of taps. A thread slides a window of registers along its samples, so that each sample
// is loaded once and used for up to 16 results.
namespace wide {

constexpr int threads = 256;
constexpr int strip_h = 16;
constexpr int strip_columns = 512;
constexpr int chunk = 8;

// An odd number, so that the lanes of a warp read 32 different banks.
constexpr int lane_results = 15;

__host__ __device__ inline int strip_w(int taps) {
  const int fitting = (strip_columns - taps + 1) / 32 * 32;
  return fitting < warp_lanes * lane_results ? fitting : warp_lanes * lane_results;
}

// results[r] combines the samples from r on. Each call of load(samples) fills an array with the
// next of them.
template <typename T, int Results, typename Combine, typename Load, typename Prepare>
__device__ void slide(const Taps<most_taps>& taps, Combine combine, Load load, Prepare prepare,
                      float (&results)[Results]) {
  static_assert(Results <= 2 * chunk);
  if (combine.template try_shortcut<T>(taps.count, load, prepare, results)) return;
  T loaded[3][chunk];
#pragma unroll
  for (auto& part : loaded) load(part);
  float window[3 * chunk];
#pragma unroll
  for (int i = 0; i < chunk; ++i) {
    window[i] = prepare(loaded[0][i]);
    window[chunk + i] = prepare(loaded[1][i]);
  }
#pragma unroll
  for (float& result : results) result = combine.start();

  for (int first = 0; first < taps.count; first += chunk) {
#pragma unroll
    for (int i = 0; i < chunk; ++i) window[2 * chunk + i] = prepare(loaded[2][i]);
    if (first + chunk + 1 < taps.count) load(loaded[2]);  // for the next turn
#pragma unroll
    for (int k = 0; k < chunk; ++k) {
      if (first + k == taps.count) return;  // a weight of 0 would not do: 0 * NaN is NaN
      const float weight = taps.weights[first + k];
#pragma unroll
      for (int r = 0; r < Results; ++r) results[r] = combine.add(results[r], weight, window[k + r]);
    }
#pragma unroll
    for (int i = 0; i < 2 * chunk; ++i) window[i] = window[i + chunk];
  }
}

template <typename T, typename Combine>
__global__ void __launch_bounds__(threads, 3)
    filter(Bordered<T> from, AnyOutput to, Combine combine, Taps<most_taps> across,
           Taps<most_taps> down, Tiles tiles) {
  constexpr int overshoot = 4 * chunk;  // what the last lane reads and does not use
  __shared__ Run<float, 4> runs[strip_h][(strip_columns + overshoot) / 4];
  const auto strip = [&](int r) { return reinterpret_cast<float*>(runs[r]); };
  const int3 tile = tiles.mine();
  const int left = tile.x * strip_w(across.count);
  const int top = tile.y * strip_h;
  const int width = min(strip_w(across.count), to.w - left);

  // Near the top and the bottom, a table says which row of the image stands for each of the window.
  __shared__ int edge_rows[most_taps + overshoot];
  const int first_row = top - down.count / 2;
  const int rows = down.count + 3 * chunk;
  for (int r = threadIdx.x; r < rows; r += threads) edge_rows[r] = from.index(first_row + r, to.h);
  __syncthreads();

#pragma unroll 1
  for (int i = threadIdx.x; i < width + across.count - 1 + overshoot; i += threads) {
    float results[strip_h] = {};
    if (i < width + across.count - 1) {
      const int x = from.index(left - across.count / 2 + i, to.w);
      const bool is_inside = from.holds(x, first_row, 1, rows);
      const char* next = reinterpret_cast<const char*>(
          from.image.row(is_inside ? first_row : 0, tile.z) + max(x, 0));
      const int* next_row = edge_rows;
      const auto load = [&](auto& samples) {
        if (is_inside) {
#pragma unroll
          for (T& sample : samples) {
            sample = *reinterpret_cast<const T*>(next);
            next += from.image.pitch;
          }
          return;
        }
        const T beyond = from.constant();
#pragma unroll
        for (T& sample : samples) {
          const int y = *next_row++;
          const T loaded = *reinterpret_cast<const T*>(next + max(y, 0) * from.image.pitch);
          sample = (x | y) < 0 ? beyond : loaded;
        }
      };
      slide<T>(
          down, combine, load, [&](float sample) { return combine.oriented(sample); }, results);
    }
#pragma unroll
    for (int r = 0; r < strip_h; ++r) strip(r)[i] = results[r];
  }
  __syncthreads();

  // A warp takes a row. Its results go back into the strip, from where they can be stored in order.
  const int lane = threadIdx.x % warp_lanes;

#pragma unroll 1
  for (int r = threadIdx.x / warp_lanes; r < min(strip_h, to.h - top); r += threads / warp_lanes) {
    float* mine = strip(r) + lane * lane_results;
    float results[lane_results] = {};
    if (lane * lane_results < width) {
      const float* next = mine;
      const auto load = [&](auto& samples) {
#pragma unroll
        for (float& sample : samples) sample = *next++;
      };
      slide<float>(
          across, combine, load, [](float sample) { return sample; }, results);
    }
    __syncwarp();
#pragma unroll
    for (int i = 0; i < lane_results; ++i) mine[i] = combine.oriented(results[i]);
    __syncwarp();
    for (int i = 4 * lane; i < width; i += 4 * warp_lanes) {
      const Run<float, 4> four = runs[r][i / 4];
      const Share<4, 1> share{left + i, width - i, to.is_aligned && width - i >= 4};
      to.store(share, top + r, tile.z, four.words);
    }
  }
}

}  // namespace wide

// `Radii` are those that get a kernel of their own, where both axes have that radius.
template <typename T, int... Radii, typename Combine>
void launch_separable(const Planes& from, const Planes& to, Combine combine,
                      const std::vector<float>& across, const std::vector<float>& down,
                      Border border, cudaStream_t stream) {
  const Bordered<T> input(from, border);
  const int taps = static_cast<int>(across.size());
  const auto launch_narrow = [&](auto constant) {
    constexpr int radius = decltype(constant)::value;
    const Tiles tiles = tiles_of(to.shape, narrow::strip_w(radius), narrow::strip_h);
    narrow::filter<radius><<<tiles.blocks(), narrow::threads, 0, stream>>>(
        input, has_aligned_rows(from), AnyOutput(to), combine, Taps<2 * radius + 1>(across),
        Taps<2 * radius + 1>(down), tiles);
  };
  const bool is_centred_square = taps % 2 == 1 && down.size() == across.size();
  if (!is_centred_square || !with_constant<Radii...>(taps / 2, launch_narrow)) {
    const Tiles tiles = tiles_of(to.shape, wide::strip_w(taps), wide::strip_h);
    wide::filter<<<tiles.blocks(), wide::threads, 0, stream>>>(
        input, AnyOutput(to), combine, Taps<most_taps>(across), Taps<most_taps>(down), tiles);
  }
  CUDA_CHECK(cudaGetLastError());
}

// Checks the arguments, and returns the 2 * radius + 1 weights.
std::vector<float> gaussian_weights(float sigma, int radius);

// The separable filter with weights. gaussian.cu compiles it for float, and the part
// linear_filters for the integers, so that no exercise waits for those.
template <typename T>
void weighted_separable(const Planes& from, const Planes& to, const std::vector<float>& across,
                        const std::vector<float>& down, Border border, cudaStream_t stream) {
  launch_separable<T, 1, 2, 3, 4, 5, 6, 7, 8>(from, to, WeightedSum{}, across, down, border,
                                              stream);
}

extern template void weighted_separable<float>(const Planes&, const Planes&,
                                               const std::vector<float>&, const std::vector<float>&,
                                               Border, cudaStream_t);

}  // namespace dmem::detail
