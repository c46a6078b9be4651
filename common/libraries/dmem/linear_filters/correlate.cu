// A small filter with any weights. A block loads a tile and its halo into shared memory. A thread
// then makes eight results that lie one below another, and takes the filter a column at a time, so
// that each sample that it reads serves up to eight.
#include <algorithm>
#include <dmem/linear_filters.hpp>

#include "../kernel_pieces/window.hpp"

namespace dmem {
namespace detail {
namespace {

constexpr int longest_side = 15;
constexpr int correlated_w = 64;
constexpr int correlated_h = 32;
constexpr int results_down = 8;
constexpr int correlating_threads = correlated_w * correlated_h / results_down;

struct SmallFilter {
  int w;
  int h;
  float weights[longest_side * longest_side];
};

template <int MostRows, typename T>
__global__ void __launch_bounds__(correlating_threads)
    correlate_tile(Bordered<T> from, AnyOutput to, SmallFilter filter, Tiles tiles) {
  constexpr int halo_h = correlated_h + MostRows - 1;
  constexpr int loaded_rows = (halo_h + 2) / 3;  // by each thread, in three bands
  __shared__ float samples[3 * loaded_rows][correlated_w + longest_side - 1];
  const int3 tile = tiles.mine();
  const int halo_w = correlated_w + filter.w - 1;
  if (const int band = threadIdx.x / halo_w; band < 3) {
    const int i = threadIdx.x % halo_w;
    T column[loaded_rows][1];
    from.load(tile.x * correlated_w - filter.w / 2 + i,
              tile.y * correlated_h - filter.h / 2 + band * loaded_rows, tile.z, column);
#pragma unroll
    for (int r = 0; r < loaded_rows; ++r)
      samples[band * loaded_rows + r][i] = to_float(column[r][0]);
  }
  __syncthreads();

  const int own_x = threadIdx.x % correlated_w;
  const int own_top = threadIdx.x / correlated_w * results_down;
  const int x = tile.x * correlated_w + own_x;
  const int top = tile.y * correlated_h + own_top;
  if (x >= to.w) return;
  float sums[results_down] = {};
#pragma unroll 1
  for (int i = 0; i < filter.w; ++i) {
    float column[results_down + MostRows - 1];
#pragma unroll
    for (int r = 0; r < results_down + MostRows - 1; ++r)
      column[r] = samples[own_top + r][own_x + i];
#pragma unroll
    for (int j = 0; j < MostRows; ++j) {
      if (j == filter.h) break;
      const float weight = filter.weights[j * filter.w + i];
#pragma unroll
      for (int r = 0; r < results_down; ++r) sums[r] += weight * column[r + j];
    }
  }
#pragma unroll
  for (int r = 0; r < results_down; ++r) {
    if (top + r < to.h) to.store(x, top + r, tile.z, sums[r]);
  }
}

}  // namespace
}  // namespace detail

void correlate(const AnyImage& from, const AnyImage& to, const std::vector<float>& weights, int w,
               int h, Border border, StreamRef stream) {
  using namespace detail;
  const char* function = "correlate";
  require_filter_pair(from, to, function);
  require_range(w, 1, longest_side, "the filter's width", function);
  require_range(h, 1, longest_side, "the filter's height", function);
  if (weights.size() != static_cast<std::size_t>(w) * h) {
    throw std::invalid_argument("correlate: a filter of " + std::to_string(w) + "x" +
                                std::to_string(h) + " cannot have " +
                                std::to_string(weights.size()) + " weights");
  }
  SmallFilter filter{w, h, {}};
  std::copy(weights.begin(), weights.end(), filter.weights);
  const Tiles tiles = tiles_of(to.shape, correlated_w, correlated_h);
  with_sample_type(from, [&](auto sample) {
    using T = decltype(sample);
    const auto kernel = h <= 5 ? correlate_tile<5, T> : correlate_tile<longest_side, T>;
    kernel<<<tiles.blocks(), correlating_threads, 0, stream>>>(Bordered<T>(from, border),
                                                               AnyOutput(to), filter, tiles);
  });
  CUDA_CHECK(cudaGetLastError());
}

}  // namespace dmem
