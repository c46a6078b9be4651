// A small filter with any weights. A thread makes eight results that lie one below another, and
// takes the filter a column at a time, so that each sample that it loads serves up to eight.
#include <algorithm>
#include <dmem/linear_filters.hpp>

#include "../kernel_pieces/window.hpp"

namespace dmem {
namespace detail {
namespace {

constexpr int longest_side = 15;
constexpr int correlating_threads = 128;
constexpr int results_down = 8;

struct SmallFilter {
  int w;
  int h;
  float weights[longest_side * longest_side];
};

template <int MostRows, typename T>
__global__ void __launch_bounds__(correlating_threads)
    correlate_columns(Bordered<T> from, AnyOutput to, SmallFilter filter, Tiles tiles) {
  const int3 tile = tiles.mine();
  const int x = tile.x * correlating_threads + threadIdx.x;
  const int top = tile.y * results_down;
  if (x >= to.w) return;
  float sums[results_down] = {};
  for (int i = 0; i < filter.w; ++i) {
    T samples[results_down + MostRows - 1][1];
    from.load(x + i - filter.w / 2, top - filter.h / 2, tile.z, samples);
#pragma unroll
    for (int j = 0; j < MostRows; ++j) {
      if (j == filter.h) break;
      const float weight = filter.weights[j * filter.w + i];
#pragma unroll
      for (int r = 0; r < results_down; ++r) sums[r] += weight * to_float(samples[r + j][0]);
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
  const Tiles tiles = tiles_of(to.shape, correlating_threads, results_down);
  with_sample_type(from, [&](auto sample) {
    using T = decltype(sample);
    const auto kernel = h <= 5 ? correlate_columns<5, T> : correlate_columns<longest_side, T>;
    kernel<<<tiles.blocks(), correlating_threads, 0, stream>>>(Bordered<T>(from, border),
                                                               AnyOutput(to), filter, tiles);
  });
  CUDA_CHECK(cudaGetLastError());
}

}  // namespace dmem
