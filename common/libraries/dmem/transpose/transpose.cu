// The transpose, through a shared tile, so that both its loads and its stores run along rows.
#include <dmem/cuda_check.hpp>
#include <dmem/transpose.hpp>

#include <dmem/detail/run.hpp>
#include <dmem/detail/tiles.hpp>

namespace dmem::detail {
namespace {

constexpr int transpose_threads = 512;

// A row of a tile has at least 128 bytes.
template <typename T>
constexpr int tile_side = sizeof(T) <= 2   ? 128
                          : sizeof(T) == 4 ? 64
                                           : 32;

// The tiles are those of `to`, so blocks that run together write neighbouring memory.
template <typename T>
__global__ void __launch_bounds__(transpose_threads)
    transpose_tile(D_data<T> from, D_data<T> to, Tiles tiles) {
  constexpr int side = tile_side<T>;
  constexpr int length = widest_run<T>;
  constexpr int rows_at_once = transpose_threads / (side / length);
  constexpr int turns = side / rows_at_once;
  constexpr int spare = Run<T, length>::in_word;
  __shared__ typename Run<T, length>::Word words[side * side / spare + side / length];

  // A thread reads `length` rows of a column, and its neighbour the next as many. A spare word
  // after each such band of rows puts the two in different banks.
  const auto tile_row = [&](int y) {
    return reinterpret_cast<T*>(words) + y * side + y / length * spare;
  };

  const int3 mine = tiles.mine();
  const int left = mine.x * side;  // in `to`; in `from` the two change places
  const int top = mine.y * side;
  const int x = threadIdx.x % (side / length) * length;
  const int first_y = threadIdx.x / (side / length);

  Run<T, length> runs[turns];  // all loads are under way before the first is needed
#pragma unroll
  for (int turn = 0; turn < turns; ++turn) {
    const int y = left + first_y + turn * rows_at_once;
    runs[turn] = load_run<length>(from.row(y, mine.z) + top + x, y < from.h ? from.w - top - x : 0);
  }
#pragma unroll
  for (int turn = 0; turn < turns; ++turn) {
    write_words(tile_row(first_y + turn * rows_at_once) + x, runs[turn]);
  }
  __syncthreads();
#pragma unroll
  for (int turn = 0; turn < turns; ++turn) {
    const int y = first_y + turn * rows_at_once;
    const auto run = gather<length>(tile_row(x) + y, side);
    store_run(to.row(top + y, mine.z) + left + x, top + y < to.h ? to.w - left - x : 0, run);
  }
}

}  // namespace

void transpose(const Planes& from, const Planes& to, StreamRef stream) {
  const char* function = "transpose";
  require_usable(from, function);
  require_usable(to, function);
  const Shape wanted{from.shape.h, from.shape.w, from.shape.ch};
  if (!(to.shape == wanted)) {
    throw std::invalid_argument("transpose: an input of " + from.shape.text() +
                                " needs an output of " + wanted.text() + ", and this one is " +
                                to.shape.text());
  }
  require_apart(from, to, function);
  with_sample_size(to, function, [&](auto sample) {
    using T = decltype(sample);
    const Tiles tiles = tiles_of(to.shape, tile_side<T>, tile_side<T>);
    transpose_tile<<<tiles.blocks(), transpose_threads, 0, stream>>>(view_as<T>(from),
                                                                     view_as<T>(to), tiles);
  });
  CUDA_CHECK(cudaGetLastError());
}

}  // namespace dmem::detail
