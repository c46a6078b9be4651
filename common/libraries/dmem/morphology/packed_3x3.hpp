// The smallest or largest of 3x3 integers, several in each word, where the edge repeats. Converting
// narrow samples to floats would take longer than moving them does.
#pragma once

#include "../kernel_pieces/operands.hpp"

namespace dmem::detail {

constexpr int packed_threads = 128;
constexpr int packed_rows = 4;

// `flip` is 0 for the smallest. With all bits set, it reverses the order, which gives the largest.
template <typename T>
__global__ void __launch_bounds__(packed_threads)
    extreme_3x3(D_data<T> from, D_data<T> to, bool is_aligned, unsigned flip, Tiles tiles) {
  constexpr int n = widest_run<T>;
  constexpr int bits = 8 * sizeof(T);
  const int3 tile = tiles.mine();
  const int x = (tile.x * packed_threads + threadIdx.x) * n;
  const int top = tile.y * packed_rows;
  if (x >= to.w) return;
  const auto row = [&](int r) { return from.row(min(max(top + r - 1, 0), to.h - 1), tile.z); };

  Run<T, n> runs[packed_rows + 2] = {};
  if (is_aligned && to.w - x >= n) {
#pragma unroll
    for (int r = 0; r < packed_rows + 2; ++r) runs[r] = load_run<n, true>(row(r) + x, n);
  } else {
#pragma unroll
    for (int i = 0; i < (packed_rows + 2) * n; ++i)
      runs[i / n].set(i % n, row(i / n)[min(x + i % n, to.w - 1)]);
  }
  // The four words of each run, between a word that ends and one that begins with its neighbour.
  unsigned words[packed_rows + 2][6];
#pragma unroll
  for (int r = 0; r < packed_rows + 2; ++r) {
    words[r][0] = static_cast<unsigned>(row(r)[max(x - 1, 0)]) << (32 - bits);
    words[r][5] = row(r)[min(x + n, to.w - 1)];
#pragma unroll
    for (int i = 0; i < 4; ++i) words[r][i + 1] = runs[r].words[i];
  }

  // Hopper compares two halves in one instruction and has none for four bytes. In a half, the high
  // byte decides, so bytes take two rounds: the odd ones as they lie, and the even ones shifted up.
  const auto least = [](unsigned a, unsigned b, unsigned c) {
    const unsigned high = __vminu2(__vminu2(a, b), c);
    if (sizeof(T) == 2) return high;
    return __byte_perm(__vminu2(__vminu2(a << 8, b << 8), c << 8), high, 0x7351);
  };
#pragma unroll
  for (int r = 0; r < packed_rows; ++r) {
    unsigned down[6];
#pragma unroll
    for (int i = 0; i < 6; ++i)
      down[i] = least(words[r][i] ^ flip, words[r + 1][i] ^ flip, words[r + 2][i] ^ flip);
    Run<T, n> results;
#pragma unroll
    for (int i = 0; i < 4; ++i) {
      results.words[i] = flip ^ least(__funnelshift_l(down[i], down[i + 1], bits), down[i + 1],
                                      __funnelshift_r(down[i + 1], down[i + 2], bits));
    }
    if (top + r < to.h) store_run(to.row(top + r, tile.z) + x, to.w - x, results);
  }
}

}  // namespace dmem::detail
