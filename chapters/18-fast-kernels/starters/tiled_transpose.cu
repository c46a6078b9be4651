// Transpose every channel: dst(y, x) = src(x, y).
// Lesson: chapters/18-fast-kernels#tiles-and-banks
//
// The threads must share the work. None may take a whole row, a whole column or its whole block's
// part, and a large input must keep at least 400 of them busy, in more than one block.
//
// TODO: the reads are perfect and the writes are as bad as can be. Turn the corner in shared
// memory, so that each takes at most 1.25 times the sectors that the image fills, and no thread
// takes more than 16 neighbouring bytes. Then get bank conflicts down to two extra passes for every
// 32 samples, or better, to none.
#include <dmem/cuda_check.hpp>
#include <dmem/d_data.hpp>

#include "indices.hpp"

namespace exercise {

using dmem::D_data;

__global__ void transpose_samples(D_data<float> src, D_data<float> dst) {
  const int x = blockIdx.x * blockDim.x + threadIdx.x;
  const int y = blockIdx.y * blockDim.y + threadIdx.y;
  const int c = blockIdx.z;
  if (x >= src.w || y >= src.h) return;

  const float sample = src.val(x, y, c);
  dst.val(y, x, c) = sample;
}

// dst is another image, src.h wide and src.w high.
void transpose(D_data<float> src, D_data<float> dst) {
  const dim3 block(32, 8);
  const dim3 grid(groups_of(block.x, src.w), groups_of(block.y, src.h), src.ch);
  transpose_samples<<<grid, block>>>(src, dst);
  CUDA_CHECK(cudaGetLastError());
}

}  // namespace exercise
