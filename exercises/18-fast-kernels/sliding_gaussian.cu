// Blur every channel with a 9x9 Gaussian, keeping the window in registers.
// Lesson: chapters/18-fast-kernels#fetch-once
//
// dst(x, y) is the sum of weights.at[i] * weights.at[j] * src(x + i - radius, y + j - radius), with
// the border clamped. dst is another image of the same shape. Rows start at multiples of 16 bytes,
// as those of a D_mem do.
//
// The threads must share the work. None may take a whole row, a whole column or its whole block's
// part, and a large input must keep at least 400 of them busy, in more than one block.
//
// TODO: each thread makes four columns of one row, and so every row is fetched and blurred across
// nine times. Give a thread a strip of several rows, and rewrite blur_strip to fetch each row of it
// once. Keep the float4 loads. Reads may take up to 5 times the sectors that the image fills, and
// writes 4. All the threads' loads together may come to 16 times the image's bytes.
#include <dmem/cuda_check.hpp>
#include <dmem/d_data.hpp>

#include "indices.hpp"
#include "weights.hpp"

namespace exercise {

using dmem::D_data;

constexpr int block_threads = 128;
constexpr int strip_rows = 1;

__device__ void add_weighted(float4& sum, float weight, float4 value) {
  sum.x += weight * value.x;
  sum.y += weight * value.y;
  sum.z += weight * value.z;
  sum.w += weight * value.w;
}

// Columns x to x + 3. __ldg promises that nothing writes there, so the load may start early.
template <bool near_edge>
__device__ float4 load_four(const float* row, int x, int width) {
  if (!near_edge) return __ldg(reinterpret_cast<const float4*>(row + x));
  const auto at = [&](int i) { return __ldg(row + clamped(x + i, width)); };
  return make_float4(at(0), at(1), at(2), at(3));
}

template <bool near_edge>
__device__ void store_four(float* row, int x, int width, float4 value) {
  if (!near_edge) {
    *reinterpret_cast<float4*>(row + x) = value;
    return;
  }
  const float samples[4] = {value.x, value.y, value.z, value.w};
  for (int i = 0; i < 4; ++i) {
    if (x + i < width) row[x + i] = samples[i];
  }
}

// Columns x to x + 3 of row y, blurred along the row. y may lie outside the image.
template <bool near_edge>
__device__ float4 blur_across(const D_data<float>& src, int x, int y, const Weights& weights) {
  static_assert(radius == 4, "one float4 on each side is the halo");
  const float* row = src.row(clamped(y, src.h), blockIdx.z);
  const float4 a = load_four<near_edge>(row, x - 4, src.w);
  const float4 b = load_four<near_edge>(row, x, src.w);
  const float4 c = load_four<near_edge>(row, x + 4, src.w);
  const float v[12] = {a.x, a.y, a.z, a.w, b.x, b.y, b.z, b.w, c.x, c.y, c.z, c.w};
  float4 sum = {};
  for (int i = 0; i < taps; ++i) {
    add_weighted(sum, weights.at[i], make_float4(v[i], v[i + 1], v[i + 2], v[i + 3]));
  }
  return sum;
}

// Fills columns x to x + 3 of the strip_rows rows from `top` down, as far as they exist.
template <bool near_edge>
__device__ void blur_strip(const D_data<float>& src, const D_data<float>& dst, int x, int top,
                           const Weights& weights) {
  float4 sum = {};
  for (int j = 0; j < taps; ++j) {
    add_weighted(sum, weights.at[j], blur_across<near_edge>(src, x, top + j - radius, weights));
  }
  store_four<near_edge>(dst.row(top, blockIdx.z), x, dst.w, sum);
}

// Only the threads at the two ends of a row pay for clamping the columns. The launch bounds
// hold the compiler to as few registers as let a multiprocessor run four blocks at once.
__global__ void __launch_bounds__(block_threads, 4)
    blur_strips(D_data<float> src, D_data<float> dst, Weights weights) {
  const int x = 4 * (blockIdx.x * blockDim.x + threadIdx.x);
  const int top = blockIdx.y * strip_rows;
  if (x >= radius && x + 4 + radius <= dst.w) {
    blur_strip<false>(src, dst, x, top, weights);
  } else if (x < dst.w) {
    blur_strip<true>(src, dst, x, top, weights);
  }
}

void blur_sliding(D_data<float> src, D_data<float> dst, Weights weights) {
  const dim3 block(block_threads);
  const dim3 grid(groups_of(4 * block.x, dst.w), groups_of(strip_rows, dst.h), dst.ch);
  blur_strips<<<grid, block>>>(src, dst, weights);
  CUDA_CHECK(cudaGetLastError());
}

}  // namespace exercise
