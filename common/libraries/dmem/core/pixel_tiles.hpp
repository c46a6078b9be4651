// Interleaved pixels with any number of channels, moved through a tile in shared memory so that
// both sides are read and written in runs of 16 bytes.
//
// A group is as many pixels as one run has samples. Interleaved, it is `ch` runs in a row; planar,
// it is one run in each plane. The tile holds interleaved groups, with one spare word after each,
// which puts the same channel of neighbouring groups in different banks.
#pragma once

#include <dmem/detail/run.hpp>
#include <dmem/detail/tiles.hpp>

namespace dmem::detail {

enum class Move { swap, to_planar, to_interleaved };

// An interleaved side has h rows of w * ch samples. A planar one may be a band of a taller image.
template <typename T>
struct Side {
  char* first;
  std::size_t pitch_bytes;
  std::size_t plane_bytes;

  __device__ T* row(int y, int c = 0) const {
    return reinterpret_cast<T*>(first + c * plane_bytes + y * pitch_bytes);
  }
};

constexpr int tile_threads = 256;
constexpr int tile_turns = 4;  // the runs that a thread loads before it needs the first
constexpr int tile_runs = tile_threads * tile_turns;

// Groups are numbered through all rows, so that narrow images fill their tiles too.
struct Groups {
  Shape shape;
  unsigned in_row;
  Divisor by_row{in_row};
  unsigned in_all;
  int in_tile_log2;
  unsigned per_channel;  // 2^20 / ch, rounded up, which divides a number under 1024 exactly

  Groups(Shape of, int pixels)
      : shape(of),
        in_row(divide_up(of.w, pixels)),
        in_all(Tiles{in_row, static_cast<unsigned>(of.h)}.blocks()),
        in_tile_log2(0),
        per_channel(divide_up(1 << 20, of.ch)) {
    while (shape.ch << (in_tile_log2 + 1) <= tile_runs) {
      ++in_tile_log2;
    }
  }
  unsigned blocks() const { return ((in_all - 1) >> in_tile_log2) + 1; }
};

// Where one of a tile's runs lies.
template <typename T>
struct RunPlace {
  T* in_image;
  int count;    // of its samples that are inside the image
  int in_tile;  // the index of its first sample; -1 if the tile has no such run
};

template <bool IsPlanar, typename T>
__device__ RunPlace<T> place_of_run(const Side<T>& side, const Groups& groups, unsigned run) {
  constexpr int n = widest_run<T>;
  const int ch = groups.shape.ch;
  const unsigned in_tile = 1u << groups.in_tile_log2;
  const unsigned group = IsPlanar ? run & (in_tile - 1) : run * groups.per_channel >> 20;
  const int part = IsPlanar ? run >> groups.in_tile_log2 : run - group * ch;
  const unsigned number = blockIdx.x * in_tile + group;
  if (run >= in_tile * ch || number >= groups.in_all) return {side.row(0), 0, -1};
  const unsigned y = groups.by_row.quotient(number);
  const int x = (number - y * groups.in_row) * n;
  const int pixels = min(groups.shape.w - x, n);
  const int start = group * (n * ch + Run<T, n>::in_word);
  if (IsPlanar) return {side.row(y, part) + x, pixels, start + part};
  return {side.row(y) + static_cast<std::size_t>(x) * ch + part * n, pixels * ch - part * n,
          start + part * n};
}

template <Move M, typename T>
__global__ void __launch_bounds__(tile_threads) move_tile(Side<T> from, Side<T> to, Groups groups) {
  constexpr int n = widest_run<T>;
  constexpr int spare = Run<T, n>::in_word;
  __shared__ typename Run<T, n>::Word words[tile_runs * (n / spare + 1)];
  T* tile = reinterpret_cast<T*>(words);
  const int ch = groups.shape.ch;

  Run<T, n> runs[tile_turns];
  int starts[tile_turns];
#pragma unroll
  for (int turn = 0; turn < tile_turns; ++turn) {
    const auto place =
        place_of_run<M == Move::to_interleaved>(from, groups, turn * tile_threads + threadIdx.x);
    runs[turn] = load_run<n>(place.in_image, place.count);
    starts[turn] = place.in_tile;
  }
#pragma unroll
  for (int turn = 0; turn < tile_turns; ++turn) {
    if (starts[turn] < 0) continue;
    if constexpr (M == Move::to_interleaved) {
#pragma unroll
      for (int i = 0; i < n; ++i) tile[starts[turn] + i * ch] = runs[turn][i];
    } else {
      write_words(tile + starts[turn], runs[turn]);
    }
  }
  __syncthreads();

  if constexpr (M == Move::swap) {
    const unsigned in_tile = 1u << groups.in_tile_log2;
    for (unsigned i = threadIdx.x; i < in_tile * n; i += tile_threads) {
      const unsigned group = i & (in_tile - 1);
      if (blockIdx.x * in_tile + group >= groups.in_all) continue;
      T* pixel = tile + group * (n * ch + spare) + (i >> groups.in_tile_log2) * ch;
      const T red = pixel[0];
      pixel[0] = pixel[2];
      pixel[2] = red;
    }
    __syncthreads();
  }

#pragma unroll
  for (int turn = 0; turn < tile_turns; ++turn) {
    const auto place =
        place_of_run<M == Move::to_planar>(to, groups, turn * tile_threads + threadIdx.x);
    if (place.in_tile < 0) continue;
    const T* first = tile + place.in_tile;
    store_run(place.in_image, place.count,
              M == Move::to_planar ? gather<n>(first, ch) : read_words<n>(first));
  }
}

}  // namespace dmem::detail
