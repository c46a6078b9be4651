// The exact Euclidean distance in two steps. First each pixel gets the square of its distance to
// the nearest zero in its own column. Then, along each row, pixel x takes the least of (x - i)^2 +
// square[i] over all columns i.
//
// The best column never moves left as x moves right. So once the best columns of two pixels are
// known, the pixels between them need only look between those columns. Where that is still a long
// way, the least square of each group of 32 columns rules most groups out.
#include <dmem/distance.hpp>

#include "../kernel_pieces/operands.hpp"
#include "../kernel_pieces/scratch.hpp"

namespace dmem {
namespace detail {
namespace {

constexpr int longest_mask_side = 32768;
constexpr unsigned no_zero = 1u << 31;  // more than any real square, and with room to add one to it
constexpr int band_rows = 32;
constexpr int distance_threads = 256;
constexpr int group_w = warp_lanes;
constexpr int long_way = 128;  // in columns

// Each word of `zeros` stands for a band of 32 rows in one column.
template <typename T>
__global__ void pack_columns(D_data<T> mask, D_data<unsigned> zeros) {
  const int x = blockIdx.x * distance_threads + threadIdx.x;
  if (x >= mask.w) return;
  const int top = blockIdx.y * band_rows;
  T samples[band_rows];
#pragma unroll
  for (int r = 0; r < band_rows; ++r) samples[r] = mask.val(x, min(top + r, mask.h - 1));
  unsigned bits = 0;
#pragma unroll
  for (int r = 0; r < band_rows; ++r) bits |= (samples[r] == 0 && top + r < mask.h ? 1u : 0u) << r;
  zeros.val(x, blockIdx.y) = bits;
}

constexpr int far_row = 3 * longest_mask_side;

// For each band, the row of the nearest zero above it, in plane 0, and below it, in plane 1.
__global__ void link_bands(D_data<unsigned> zeros, D_data<int> nearest) {
  constexpr int at_once = 16;
  const int x = blockIdx.x * blockDim.x + threadIdx.x;
  if (x >= zeros.w) return;
  const bool goes_down = blockIdx.y == 0;
  const auto band_at = [&](int step) { return goes_down ? step : zeros.h - 1 - step; };
  int row = goes_down ? -far_row : far_row;
  for (int first = 0; first < zeros.h; first += at_once) {
    unsigned bits[at_once];
#pragma unroll
    for (int k = 0; k < at_once; ++k) bits[k] = zeros.val(x, band_at(min(first + k, zeros.h - 1)));
#pragma unroll
    for (int k = 0; k < at_once; ++k) {
      if (first + k >= zeros.h) return;
      const int band = band_at(first + k);
      nearest.val(x, band, blockIdx.y) = row;
      if (bits[k] != 0)
        row = band * band_rows + (goes_down ? 31 - __clz(bits[k]) : __ffs(bits[k]) - 1);
    }
  }
}

// `squares` is a little wider than the mask, so that its rows are whole groups.
__global__ void square_columns(D_data<unsigned> zeros, D_data<int> nearest,
                               D_data<unsigned> squares) {
  const int x = blockIdx.x * distance_threads + threadIdx.x;
  if (x >= squares.w) return;
  const int top = blockIdx.y * band_rows;
  const unsigned bits = x < zeros.w ? zeros.val(x, blockIdx.y) : 0;
  int above = (x < zeros.w ? nearest.val(x, blockIdx.y, 0) : -far_row) - top;
  const int below = (x < zeros.w ? nearest.val(x, blockIdx.y, 1) : far_row) - top;
#pragma unroll 8
  for (int r = 0; r < min(band_rows, squares.h - top); ++r) {
    if ((bits >> r & 1) != 0) above = r;
    const int distance = min(r - above, bits >> r != 0 ? __ffs(bits >> r) - 1 : below - r);
    squares.val(x, top + r) = distance < longest_mask_side ? distance * distance : no_zero;
  }
}

__device__ unsigned least_of_warp(unsigned value) {
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 800
  return __reduce_min_sync(~0u, value);
#else
  for (int distance = warp_lanes / 2; distance > 0; distance /= 2) {
    value = min(value, __shfl_xor_sync(~0u, value, distance));
  }
  return value;
#endif
}

// One row of the squares, and the least of each of its groups.
struct Row {
  const unsigned* squares;
  const unsigned* of_groups;

  __device__ unsigned by_way_of(int column, int x) const {
    return squares[column] + (x - column) * (x - column);
  }

  // The best that the pixel x can get from a group lies between these two.
  __device__ unsigned at_least(int group, int x) const {
    const int gap = max(max(x - group * group_w - (group_w - 1), group * group_w - x), 0);
    return of_groups[group] + gap * gap;
  }
  __device__ unsigned at_most(int group, int x) const {
    const int span = max(x - group * group_w, group * group_w + (group_w - 1) - x);
    return of_groups[group] + span * span;
  }
};

// A warp moves `first` and `last` inwards, past the groups that cannot win for the pixel x.
__device__ void narrow_by_groups(const Row& row, int x, int& first, int& last) {
  const int own = first / group_w + threadIdx.x % warp_lanes;
  unsigned bound = ~0u;
#pragma unroll 1
  for (int group = own; group * group_w <= last; group += warp_lanes) {
    bound = min(bound, row.at_most(group, x));
  }
  bound = least_of_warp(bound);
  int lowest = INT_MAX;
  int highest = 0;
#pragma unroll 1
  for (int group = own; group * group_w <= last; group += warp_lanes) {
    if (row.at_least(group, x) > bound) continue;
    lowest = min(lowest, group);
    highest = group;
  }
  first = max(first, static_cast<int>(least_of_warp(lowest)) * group_w);
  last = min(last, static_cast<int>(~least_of_warp(~highest)) * group_w + (group_w - 1));
}

// The leftmost best column for the pixel x, from `first` to `last`, found by a whole warp.
__device__ int best_column(const Row& row, int x, int first, int last) {
  if (first == last) return first;
  const unsigned* squares = row.squares;
  if (squares[x] == 0) return x;
  // No column can win that is farther away than the zero in the pixel's own column.
  const int reach = static_cast<int>(sqrtf(static_cast<float>(squares[x]))) + 1;
  first = max(first, x - reach);
  last = min(last, x + reach);
  if (last - first > long_way) narrow_by_groups(row, x, first, last);
  unsigned least = ~0u;
  int best = INT_MAX;
#pragma unroll 4
  for (int i = 4 * (first / 4 + threadIdx.x % warp_lanes); i <= last; i += 4 * warp_lanes) {
    const auto four = load_run<4, true>(squares + i, 4);
#pragma unroll
    for (int k = 0; k < 4; ++k) {
      const unsigned square = four[k] + (x - i - k) * (x - i - k);
      best = square < least ? i + k : best;
      least = min(least, square);
    }
  }
  const unsigned least_of_all = least_of_warp(least);
  return least_of_warp(least == least_of_all ? best : INT_MAX);
}

// The least square for the pixel x, whose best column lies from `first` to `last`.
__device__ unsigned least_square(const Row& row, int x, int first, int last) {
  if (first == last) return row.by_way_of(first, x);
  unsigned least = row.squares[x];
  if (least == 0) return 0;
  const auto search = [&](int from, int to) {
#pragma unroll 2
    for (int i = from / 4 * 4; i <= to; i += 4) {
      const auto four = load_run<4, true>(row.squares + i, 4);
#pragma unroll
      for (int k = 0; k < 4; ++k) least = min(least, four[k] + (x - i - k) * (x - i - k));
    }
  };
  if (last - first <= long_way) {
    search(first, last);
    return least;
  }
  least = min(least, min(row.by_way_of(first, x), row.by_way_of(last, x)));
#pragma unroll 1
  for (int group = first / group_w; group * group_w <= last; ++group) {
    if (row.at_least(group, x) >= least) continue;
    search(max(first, group * group_w), min(last, group * group_w + (group_w - 1)));
  }
  return least;
}

// The block finds the least square of each group. Eight lanes have a group, and each four columns.
__device__ void find_least_of_groups(const unsigned* squares, int groups, unsigned* of_groups) {
  constexpr int lanes = group_w / 4;
  constexpr int in_turn = distance_threads / lanes;
  constexpr int at_once = 4;
  const int lane = threadIdx.x % lanes;
  for (int first = 0; first < groups; first += at_once * in_turn) {
    const int own = first + threadIdx.x / lanes;
    Run<unsigned, 4> fours[at_once];
#pragma unroll
    for (int k = 0; k < at_once; ++k) {
      const int column = min(own + k * in_turn, groups - 1) * group_w + 4 * lane;
      fours[k] = load_run<4, true>(squares + column, 4);
    }
#pragma unroll
    for (int k = 0; k < at_once; ++k) {
      unsigned least = min(min(fours[k][0], fours[k][1]), min(fours[k][2], fours[k][3]));
#pragma unroll
      for (int distance = 1; distance < lanes; distance *= 2) {
        least = min(least, __shfl_xor_sync(~0u, least, distance));
      }
      if (lane == 0 && own + k * in_turn < groups) of_groups[own + k * in_turn] = least;
    }
  }
  __syncthreads();
}

// A block for each row. Every 32nd pixel is an anchor. The best columns of the anchors are found by
// halving, and then a warp takes the 32 pixels between two anchors.
__global__ void __launch_bounds__(distance_threads)
    search_rows(D_data<unsigned> all_squares, D_data<float> distances) {
  constexpr int warps = distance_threads / warp_lanes;
  __shared__ int columns[longest_mask_side / warp_lanes + 1];
  __shared__ unsigned of_groups[longest_mask_side / group_w];
  const Row row{all_squares.row(blockIdx.x), of_groups};
  const int w = distances.w;
  const int anchors = (w - 1) / warp_lanes + 1;
  const int warp = threadIdx.x / warp_lanes;
  const int lane = threadIdx.x % warp_lanes;
  const auto column_of = [&](int anchor) {
    return anchor < 0 ? 0 : anchor < anchors ? columns[anchor] : w - 1;
  };

  find_least_of_groups(row.squares, all_squares.w / group_w, of_groups);
  for (int step = 1u << 31 >> __clz(anchors | 1); step > 0; step /= 2) {
    for (int anchor = step - 1 + 2 * step * warp; anchor < anchors; anchor += 2 * step * warps) {
      const int best =
          best_column(row, anchor * warp_lanes, column_of(anchor - step), column_of(anchor + step));
      if (lane == 0) columns[anchor] = best;
    }
    __syncthreads();
  }

  for (int anchor = warp; anchor < anchors; anchor += warps) {
    const int x = anchor * warp_lanes + lane;
    if (x >= w) return;
    const unsigned least = least_square(row, x, column_of(anchor), column_of(anchor + 1));
    distances.val(x, blockIdx.x) = least < no_zero ? sqrtf(static_cast<float>(least)) : INFINITY;
  }
}

}  // namespace
}  // namespace detail

void distance_transform(const AnyImage& mask, const detail::PlanesOf<float>& distances,
                        StreamRef stream) {
  using namespace detail;
  const char* function = "distance_transform";
  require_pair(mask, distances, function);
  require_same_or_apart(mask, distances, function);
  const int w = mask.shape.w;
  const int h = mask.shape.h;
  require_range(w, 1, longest_mask_side, "the width", function);
  require_range(h, 1, longest_mask_side, "the height", function);
  const int bands = divide_up(h, band_rows);
  const int padded_w = divide_up(w, warp_lanes) * warp_lanes;
  const std::size_t pitch_bytes = sizeof(unsigned) * padded_w;
  const Scratch<unsigned> memory(static_cast<std::size_t>(padded_w) * (h + 3 * bands), stream);
  const auto squares = view_of(memory.get(), pitch_bytes, padded_w, h);
  const auto zeros = view_of(squares.row(h), pitch_bytes, w, bands);
  const auto nearest =
      view_of(reinterpret_cast<int*>(squares.row(h + bands)), pitch_bytes, w, bands, 2);
  const dim3 grid(divide_up(padded_w, distance_threads), bands);
  for (int c = 0; c < mask.shape.ch; ++c) {
    with_sample_type(mask, [&](auto sample) {
      pack_columns<<<grid, distance_threads, 0, stream>>>(view_as<decltype(sample)>(mask.plane(c)),
                                                          zeros);
    });
    link_bands<<<dim3(divide_up(w, warp_lanes), 2), warp_lanes, 0, stream>>>(zeros, nearest);
    square_columns<<<grid, distance_threads, 0, stream>>>(zeros, nearest, squares);
    search_rows<<<h, distance_threads, 0, stream>>>(squares, view_as<float>(distances.plane(c)));
    CUDA_CHECK(cudaGetLastError());
  }
}

}  // namespace dmem
