// Each pixel of the output looks up where it comes from. A block makes a small tile, so that what
// it reads is compact at any angle.
#include <cmath>

#include "interpolate.hpp"

namespace dmem {
namespace detail {
namespace {

constexpr int warped_w = 32;
constexpr int warping_warps = 4;

// By each thread. Floats wait for memory, and gain from more threads. Integers wait for arithmetic,
// and gain from setting up less often.
template <typename T>
constexpr int warped_rows = is_narrow<T> ? 8 : 4;

// A coordinate with 32 bits before the point and 32 after it. It is exact to the edge of any image,
// which a float is not, and it needs no double arithmetic, which most cards do slowly.
using Fixed = long long;
constexpr double fixed_one = 4294967296.0;
constexpr double farthest = 1 << 30;

struct Point {
  Fixed x;
  Fixed y;
};

struct AffineMap {
  Point origin;
  Point right;
  Point down;

  __device__ Point operator()(unsigned x, unsigned y) const {
    return {origin.x + x * right.x + y * down.x, origin.y + x * right.y + y * down.y};
  }
};

struct PerspectiveMap {
  Transform back;
  double shift;

  __device__ Point operator()(unsigned x, unsigned y) const {
    const auto row = [&](int r) {
      return back.matrix[r][0] * x + back.matrix[r][2] + back.matrix[r][1] * y;
    };
    const double per_depth = 1 / row(2);
    const auto fixed = [&](double value) {  // fmax also turns NaN into a point far outside
      return __double2ll_rn(fmin(fmax(value * per_depth + shift, -farthest), farthest) * fixed_one);
    };
    return {fixed(row(0)), fixed(row(1))};
  }
};

__device__ int whole_of(Fixed value) { return static_cast<int>(value >> 32); }

// Its 23 highest bits become those of a float between 1 and 2.
__device__ float fraction_of(Fixed value) {
  return __uint_as_float(__float_as_uint(1.0f) | static_cast<unsigned>(value) >> 9) - 1;
}

template <int Taps, typename T>
__device__ T interpolated_at(Point point, const T (&window)[Taps][Taps]) {
  if constexpr (Taps == 1) {
    return window[0][0];
  } else {
    float across[Taps];
    float down[Taps];
    interpolation_weights(fraction_of(point.x), across);
    interpolation_weights(fraction_of(point.y), down);
    float rows[Taps];
#pragma unroll
    for (int j = 0; j < Taps; ++j) rows[j] = weighted_sum(window[j], across);
    return saturate<T>(weighted_sum(rows, down));
  }
}

template <int Taps, typename T, typename Map>
__global__ void __launch_bounds__(warped_w* warping_warps)
    warp_tile(Bordered<T> from, D_data<T> to, Map map, Tiles tiles) {
  constexpr int at_once = warped_rows<T> / Taps;  // loaded before the first is used
  const auto start = [](Fixed at) { return whole_of(at) - (Taps - 1) / 2; };
  const int3 tile = tiles.mine();
  const int x = tile.x * warped_w + threadIdx.x;
  unsigned y = (tile.y * warping_warps + threadIdx.y) * warped_rows<T>;
  const unsigned end = min(y + warped_rows<T>, static_cast<unsigned>(to.h));
  if (x >= to.w) return;
  char* place = reinterpret_cast<char*>(to.row(0, tile.z) + x) + y * to.pitch;
  const auto put = [&](T sample) {
    *reinterpret_cast<T*>(place) = sample;
    place += to.pitch;
  };

#pragma unroll 1
  for (; y + at_once <= end; y += at_once) {
    Point points[at_once];
    bool all_inside = true;
#pragma unroll
    for (int r = 0; r < at_once; ++r) {
      points[r] = map(x, y + r);
      all_inside &= from.holds(start(points[r].x), start(points[r].y), Taps, Taps);
    }
    if (!all_inside) break;
    T windows[at_once][Taps][Taps];
#pragma unroll
    for (int r = 0; r < at_once; ++r) {
      from.load_inside(start(points[r].x), start(points[r].y), tile.z, windows[r]);
    }
#pragma unroll
    for (int r = 0; r < at_once; ++r) put(interpolated_at(points[r], windows[r]));
  }

  // Near an edge, and beyond it, the pixels go one by one.
#pragma unroll 1
  for (; y < end; ++y) {
    const Point point = map(x, y);
    const int left = start(point.x);
    const int top = start(point.y);
    const bool is_beyond =
        left <= -Taps || top <= -Taps || left >= from.image.w || top >= from.image.h;
    if (is_beyond && from.border.mode == Border::fill) {
      put(from.constant());
      continue;
    }
    T window[Taps][Taps];
    from.load_anywhere(left, top, tile.z, window);
    put(interpolated_at(point, window));
  }
}

// Whether the transform is affine, and no point of the output's tiles comes from too far away.
bool suits_fixed_point(const Transform& back, Shape shape) {
  const auto& m = back.matrix;
  if (m[2][0] != 0 || m[2][1] != 0) return false;
  const auto reach = [&](int r) {
    return std::abs(m[r][0]) * shape.w + std::abs(m[r][1]) * (shape.h + warped_w) +
           std::abs(m[r][2]);
  };
  return std::fmax(reach(0), reach(1)) < farthest * std::abs(m[2][2]);
}

AffineMap affine_map(const Transform& back, double shift) {
  const auto column = [&](int i, double plus) {
    const auto fixed = [&](int r) {
      return std::llround((back.matrix[r][i] / back.matrix[2][2] + plus) * fixed_one);
    };
    return Point{fixed(0), fixed(1)};
  };
  return {column(2, shift), column(0, 0), column(1, 0)};
}

template <typename Map>
void launch_warp(const Planes& from, const Planes& to, Map map, Interpolation interpolation,
                 Border border, cudaStream_t stream) {
  with_sample_type(from, [&](auto sample) {
    using T = decltype(sample);
    const auto kernel = interpolation == Interpolation::cubic    ? warp_tile<4, T, Map>
                        : interpolation == Interpolation::linear ? warp_tile<2, T, Map>
                                                                 : warp_tile<1, T, Map>;
    const Tiles tiles = tiles_of(to.shape, warped_w, warping_warps * warped_rows<T>);
    kernel<<<tiles.blocks(), dim3(warped_w, warping_warps), 0, stream>>>(
        Bordered<T>(from, border), view_as<T>(to), map, tiles);
  });
  CUDA_CHECK(cudaGetLastError());
}

}  // namespace
}  // namespace detail

void warp(const AnyImage& from, const AnyImage& to, const Transform& transform,
          Interpolation interpolation, Border border, StreamRef stream) {
  using namespace detail;
  require_resamplable(from, to, "warp");
  if (interpolation == Interpolation::area) {
    throw std::invalid_argument("warp: Interpolation::area is for resize only");
  }
  const Transform back = transform.inverse();
  const double shift = interpolation == Interpolation::nearest ? 0.5 : 0;  // the kernel rounds down
  if (suits_fixed_point(back, to.shape)) {
    launch_warp(from, to, affine_map(back, shift), interpolation, border, stream);
  } else {
    launch_warp(from, to, PerspectiveMap{back, shift}, interpolation, border, stream);
  }
}

}  // namespace dmem
