// The median by a sorting network in registers. The windows of two pixels, one below the other,
// have all rows but one in common. Those rows are sorted once for both, and the compiler drops
// every comparison that the middle of the order does not depend on.
#include <dmem/median.hpp>

#include "../kernel_pieces/window.hpp"

namespace dmem {
namespace detail {
namespace {

constexpr int median_threads = 128;

// What one comparison works on: a float, or the integers of two neighbouring pixels in one word.
template <typename T>
struct Lanes {
  using Word = unsigned;
  static constexpr int count = 2;
  __device__ static Word pack(const T* first) { return __byte_perm(first[0], first[1], 0x5410); }
  __device__ static T unpack(Word word, int lane) { return static_cast<T>(word >> 16 * lane); }
};

template <>
struct Lanes<float> {
  using Word = float;
  static constexpr int count = 1;
  __device__ static Word pack(const float* first) { return fminf(*first, INFINITY); }
  __device__ static float unpack(Word word, int) { return word; }
};

__device__ float lesser(float a, float b) { return fminf(a, b); }
__device__ float greater(float a, float b) { return fmaxf(a, b); }
__device__ unsigned lesser(unsigned a, unsigned b) { return __vminu2(a, b); }
__device__ unsigned greater(unsigned a, unsigned b) { return __vmaxu2(a, b); }

// Batcher's merge exchange, which compares the same places whatever the values are.
template <int N, typename Word>
__device__ void sort(Word (&values)[N]) {
  constexpr int levels = N <= 4 ? 2 : N <= 8 ? 3 : N <= 32 ? 5 : 6;
#pragma unroll
  for (int level = levels - 1; level >= 0; --level) {
    const int bit = 1 << level;
#pragma unroll
    for (int pass = levels; pass > 0; --pass) {
      if (pass <= level) continue;
      const int distance = pass == levels ? bit : (1 << pass) - bit;
#pragma unroll
      for (int i = 0; i < N; ++i) {
        if (i + distance >= N || (i & bit) != (pass == levels ? 0 : bit)) continue;
        const Word low = lesser(values[i], values[i + distance]);
        values[i + distance] = greater(values[i], values[i + distance]);
        values[i] = low;
      }
    }
  }
}

// The lower half of all values takes some number n from `row` and the rest from `common`. Its
// largest member is the median for the right n, and is no smaller for any other.
template <int Side, typename Word>
__device__ Word median_of_sorted(const Word (&common)[Side * (Side - 1)], const Word (&row)[Side]) {
  constexpr int middle = Side * Side / 2;
  Word result = common[middle];
#pragma unroll
  for (int n = 1; n <= Side; ++n) result = lesser(result, greater(common[middle - n], row[n - 1]));
  return result;
}

// What a thread makes: as many rows, and as many words in each, as the registers have room for.
template <int Side, typename T>
constexpr int rows_of_thread = Side == 7                   ? 2
                               : Side == 3 && is_narrow<T> ? 8
                                                           : 4;
template <int Side, typename T>
constexpr int words_of_thread = Side == 3 ? 4 / Lanes<T>::count : 1;

// The medians of the rows `top` and `top + 1`, for the word whose windows begin at the column
// `left`.
template <int Side, typename T, int Rows, int Columns>
__device__ void median_pair(const T (&window)[Rows][Columns], int left, int top,
                            typename Lanes<T>::Word (&results)[2]) {
  using Word = typename Lanes<T>::Word;
  Word common[Side * (Side - 1)];
#pragma unroll
  for (int i = 0; i < Side * (Side - 1); ++i)
    common[i] = Lanes<T>::pack(&window[top + 1 + i / Side][left + i % Side]);
  sort(common);
#pragma unroll
  for (int lower = 0; lower < 2; ++lower) {
    Word own[Side];
#pragma unroll
    for (int i = 0; i < Side; ++i) own[i] = Lanes<T>::pack(&window[top + lower * Side][left + i]);
    sort(own);
    results[lower] = median_of_sorted<Side>(common, own);
  }
}

template <int Side, typename T>
__global__ void __launch_bounds__(median_threads, Side == 3 ? 6 : 5)
    median_columns(Bordered<T> from, D_data<T> to, Tiles tiles) {
  constexpr int lanes = Lanes<T>::count;
  constexpr int rows = rows_of_thread<Side, T>;
  constexpr int words = words_of_thread<Side, T>;
  constexpr int columns = lanes * words;
  const int3 tile = tiles.mine();
  const int x = (tile.x * median_threads + threadIdx.x) * columns;
  const int top = tile.y * rows;
  if (x >= to.w) return;
  T window[rows + Side - 1][columns + Side - 1];
  from.load(x - Side / 2, top - Side / 2, tile.z, window);

#pragma unroll
  for (int pair = 0; pair < rows; pair += 2) {
    typename Lanes<T>::Word results[words][2];
#pragma unroll
    for (int i = 0; i < words; ++i) median_pair<Side>(window, i * lanes, pair, results[i]);
#pragma unroll
    for (int lower = 0; lower < 2; ++lower) {
      if (top + pair + lower >= to.h) return;
      T samples[columns];
#pragma unroll
      for (int i = 0; i < columns; ++i)
        samples[i] = Lanes<T>::unpack(results[i / lanes][lower], i % lanes);
      T* first = to.row(top + pair + lower, tile.z) + x;
      if constexpr (sizeof samples >= 4) {
        store_run(first, to.w - x, gather<columns>(samples, 1));
      } else {
        first[0] = samples[0];
        if (x + 1 < to.w) first[1] = samples[1];
      }
    }
  }
}

template <int Side, typename T>
void launch_median(const Planes& from, const Planes& to, Border border, cudaStream_t stream) {
  const Tiles tiles =
      tiles_of(to.shape, median_threads * Lanes<T>::count * words_of_thread<Side, T>,
               rows_of_thread<Side, T>);
  median_columns<Side><<<tiles.blocks(), median_threads, 0, stream>>>(Bordered<T>(from, border),
                                                                      view_as<T>(to), tiles);
  CUDA_CHECK(cudaGetLastError());
}

}  // namespace
}  // namespace detail

void median(const AnyImage& from, const AnyImage& to, int side, Border border, StreamRef stream) {
  using namespace detail;
  require_filter_pair(from, to, "median");
  require_same_type(from, to, "median");
  with_sample_type(from, [&](auto sample) {
    using T = decltype(sample);
    if (side == 3) return launch_median<3, T>(from, to, border, stream);
    if (side == 5) return launch_median<5, T>(from, to, border, stream);
    if (side == 7) return launch_median<7, T>(from, to, border, stream);
    throw std::invalid_argument("median: the side is " + std::to_string(side) +
                                ", and must be 3, 5 or 7");
  });
}

}  // namespace dmem
