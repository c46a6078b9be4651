// Blur every channel with a 9x9 Gaussian, from a tile in shared memory.
// Lesson: chapters/18-fast-kernels#fetch-once
//
// dst(x, y) is the sum of weights.at[i] * weights.at[j] * src(x + i - radius, y + j - radius), with
// the border clamped. dst is another image of the same shape.
//
// The threads must share the work. None may take a whole row, a whole column or its whole block's
// part, and a large input must keep at least 400 of them busy, in more than one block.
//
// TODO: every thread fetches its 81 samples for itself. Let each block fetch a tile and its halo
// once, in at most 6 times the sectors that the image fills, and write at most 1.25 times. All the
// threads' loads together may come to 8 times the image's bytes. Then blur across and down
// separately: no count demands it, but the clock will thank you.
#include <dmem/cuda_check.hpp>
#include <dmem/d_data.hpp>

#include "indices.hpp"
#include "weights.hpp"

namespace exercise {

using dmem::D_data;

__global__ void blur_samples(D_data<float> src, D_data<float> dst, Weights weights) {
  const int x = blockIdx.x * blockDim.x + threadIdx.x;
  const int y = blockIdx.y * blockDim.y + threadIdx.y;
  const int c = blockIdx.z;
  if (x >= dst.w || y >= dst.h) return;

  float sum = 0.0f;
  for (int j = 0; j < taps; ++j) {
    const float* row = src.row(clamped(y + j - radius, src.h), c);
    for (int i = 0; i < taps; ++i) {
      sum += weights.at[i] * weights.at[j] * row[clamped(x + i - radius, src.w)];
    }
  }
  dst.val(x, y, c) = sum;
}

void blur_tiled(D_data<float> src, D_data<float> dst, Weights weights) {
  const dim3 block(32, 8);
  const dim3 grid(groups_of(block.x, dst.w), groups_of(block.y, dst.h), dst.ch);
  blur_samples<<<grid, block>>>(src, dst, weights);
  CUDA_CHECK(cudaGetLastError());
}

}  // namespace exercise
