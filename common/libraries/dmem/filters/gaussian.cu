// The Gaussian blur in one launch. A thread blurs four columns downwards, from global memory into
// a shared strip, and then the block blurs that strip across.
#include <cmath>
#include <dmem/cuda_check.hpp>
#include <dmem/filters.hpp>

#include "../core/run.hpp"
#include "../core/tiles.hpp"

namespace dmem {
namespace detail {
namespace {

using Four = Run<float, 4>;

constexpr int largest_radius = 127;
constexpr int strip_threads = 128;
constexpr int strip_h = 8;

// From the centre outwards.
template <int Radius>
struct Weights {
  float at[Radius + 1];
};

// The columns on each side of a strip that are read and not written.
__host__ __device__ constexpr int halo_of(int radius) { return (radius + 3) / 4 * 4; }
__host__ __device__ constexpr int strip_w(int radius) {
  return 4 * strip_threads - 2 * halo_of(radius);
}

__device__ const float* clamped_row(const D_data<float>& image, int y, int c) {
  return image.row(min(max(y, 0), image.h - 1), c);
}

// Whether four columns from x on can be one load in every row.
__device__ bool is_inside_and_aligned(const D_data<float>& image, int x) {
  return x >= 0 && (image.pitch | image.plane_bytes()) % sizeof(Four) == 0 &&
         is_whole_run<4>(image.ptr + x, image.w - x);
}

__device__ Four load_four(const float* row, int x, int w, bool at_once) {
  if (at_once) return *reinterpret_cast<const Four*>(row + x);
  Four four;
#pragma unroll
  for (int i = 0; i < 4; ++i) four.at[i] = row[min(max(x + i, 0), w - 1)];
  return four;
}

// A radius of up to 4, known to the compiler: the whole window lies in registers, and all of a
// thread's loads are under way together.
template <int Radius>
__global__ void __launch_bounds__(strip_threads)
    blur_narrow(D_data<float> from, D_data<float> to, Weights<Radius> weights, Tiles tiles) {
  __shared__ Four strip[strip_h][strip_threads];
  const int3 tile = tiles.mine();
  const int t = threadIdx.x;
  const int x = tile.x * strip_w(Radius) + 4 * t;
  const int top = tile.y * strip_h;
  const auto weighted = [&](auto sample_at) {
    float sum = weights.at[0] * sample_at(0);
#pragma unroll
    for (int d = 1; d <= Radius; ++d) {
      sum += weights.at[d] * sample_at(-d);
      sum += weights.at[d] * sample_at(d);
    }
    return sum;
  };

  if (x - 8 < from.w) {
    Four window[strip_h + 2 * Radius];
    const auto load = [&](bool at_once) {
#pragma unroll
      for (int r = 0; r < strip_h + 2 * Radius; ++r) {
        window[r] = load_four(clamped_row(from, top + r - Radius, tile.z), x - 4, from.w, at_once);
      }
    };
    if (is_inside_and_aligned(from, x - 4)) {  // one branch, so that none lies between the loads
      load(true);
    } else {
      load(false);
    }
#pragma unroll
    for (int r = 0; r < strip_h; ++r) {
      Four down;
#pragma unroll
      for (int i = 0; i < 4; ++i) {
        down.at[i] = weighted([&](int d) { return window[r + Radius + d].at[i]; });
      }
      strip[r][t] = down;
    }
  }
  __syncthreads();
  if (4 * t >= strip_w(Radius) || x >= to.w) return;
#pragma unroll
  for (int r = 0; r < strip_h; ++r) {
    const Four near[] = {strip[r][t], strip[r][t + 1], strip[r][t + 2]};
    Four across;
#pragma unroll
    for (int i = 0; i < 4; ++i) {
      across.at[i] = weighted([&](int d) { return near[(4 + i + d) / 4].at[(4 + i + d) % 4]; });
    }
    if (top + r < to.h) store_run(to.row(top + r, tile.z) + x, to.w - x, across);
  }
}

// Any radius: each row that is loaded is added to every sum that it reaches.
__global__ void __launch_bounds__(strip_threads)
    blur_wide(D_data<float> from, D_data<float> to, Weights<largest_radius> weights, int radius,
              Tiles tiles) {
  __shared__ Four strip[strip_h][strip_threads];
  const int3 tile = tiles.mine();
  const int left = tile.x * strip_w(radius);
  const int top = tile.y * strip_h;
  const int x = left - halo_of(radius) + 4 * static_cast<int>(threadIdx.x);

  if (x < from.w + radius) {
    const bool at_once = is_inside_and_aligned(from, x);
    Four sums[strip_h] = {};
    for (int y = -radius; y < strip_h + radius; ++y) {
      const Four four = load_four(clamped_row(from, top + y, tile.z), x, from.w, at_once);
#pragma unroll
      for (int r = 0; r < strip_h; ++r) {
        if (abs(y - r) > radius) continue;
        const float weight = weights.at[abs(y - r)];
#pragma unroll
        for (int i = 0; i < 4; ++i) sums[r].at[i] += weight * four.at[i];
      }
    }
#pragma unroll
    for (int r = 0; r < strip_h; ++r) strip[r][threadIdx.x] = sums[r];
  }
  __syncthreads();
  for (int i = threadIdx.x; i < min(strip_w(radius), to.w - left); i += strip_threads) {
    float sums[strip_h] = {};
    for (int d = -radius; d <= radius; ++d) {
      const float weight = weights.at[abs(d)];
      const int at = halo_of(radius) + i + d;
#pragma unroll
      for (int r = 0; r < strip_h; ++r) sums[r] += weight * strip[r][at / 4].at[at % 4];
    }
#pragma unroll
    for (int r = 0; r < strip_h; ++r) {
      if (top + r < to.h) to.val(left + i, top + r, tile.z) = sums[r];
    }
  }
}

template <int Room>
Weights<Room> gaussian_weights(double sigma, int radius) {
  const auto bell = [&](int d) { return std::exp(-0.5 * (d / sigma) * (d / sigma)); };
  double total = 0;
  for (int d = -radius; d <= radius; ++d) total += bell(d);
  Weights<Room> weights{};
  for (int d = 0; d <= radius; ++d) weights.at[d] = static_cast<float>(bell(d) / total);
  return weights;
}

void blur(const Planes& from, const Planes& to, float sigma, int radius, cudaStream_t stream) {
  const Tiles tiles = tiles_of(to.shape, strip_w(radius), strip_h);
  const auto narrow = [&](auto constant) {
    constexpr int known = decltype(constant)::value;
    blur_narrow<<<tiles.blocks(), strip_threads, 0, stream>>>(
        view_as<float>(from), view_as<float>(to), gaussian_weights<known>(sigma, known), tiles);
  };
  switch (radius) {
    case 1:
      return narrow(std::integral_constant<int, 1>{});
    case 2:
      return narrow(std::integral_constant<int, 2>{});
    case 3:
      return narrow(std::integral_constant<int, 3>{});
    case 4:
      return narrow(std::integral_constant<int, 4>{});
    default:
      blur_wide<<<tiles.blocks(), strip_threads, 0, stream>>>(
          view_as<float>(from), view_as<float>(to), gaussian_weights<largest_radius>(sigma, radius),
          radius, tiles);
  }
}

}  // namespace
}  // namespace detail

void gaussian_blur(const detail::PlanesOf<float>& from, const detail::PlanesOf<float>& to,
                   float sigma, int radius, StreamRef stream) {
  const char* function = "gaussian_blur";
  detail::require_pair(from, to, function);
  detail::require_apart(from, to, function);
  detail::require_room_for_halo(to.shape, function);
  if (!(sigma > 0) || std::isinf(sigma)) {
    throw std::invalid_argument("gaussian_blur: sigma is " + std::to_string(sigma) +
                                ", and must be a number of pixels above 0");
  }
  if (radius < 0 || radius > detail::largest_radius) {
    throw std::invalid_argument("gaussian_blur: the radius is " + std::to_string(radius) +
                                ", and must be from 0 to " +
                                std::to_string(detail::largest_radius));
  }
  detail::blur(from, to, sigma, radius, stream);
  CUDA_CHECK(cudaGetLastError());
}

}  // namespace dmem
