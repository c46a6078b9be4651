// Add up each row of an image.
// Lesson: chapters/18-fast-kernels#shuffles
//
// The threads must share the work. None may take a whole row, a whole column or its whole block's
// part, and a large input must keep at least 400 of them busy, in more than one block.
//
// TODO: a whole block and nine barriers are a lot for one short row. Give each row to one warp, and
// use neither shared memory nor atomics. Read at most 1.25 times the sectors that the image fills;
// no thread may take more than 32 neighbouring bytes.
#include <dmem/cuda_check.hpp>
#include <dmem/d_data.hpp>

#include "indices.hpp"

namespace exercise {

using dmem::D_data;

constexpr int block_threads = 256;

__global__ void add_rows(D_data<float> src, float* sums) {
  const int t = threadIdx.x;
  const int y = blockIdx.x;
  const int c = blockIdx.z;

  float sum = 0.0f;
  for (int x = t; x < src.w; x += block_threads) sum += src.val(x, y, c);

  __shared__ float slots[block_threads];
  slots[t] = sum;
  __syncthreads();
  for (int half = block_threads / 2; half > 0; half /= 2) {
    if (t < half) slots[t] += slots[t + half];
    __syncthreads();
  }
  if (t == 0) sums[c * src.h + y] = slots[0];
}

// `sums` is device memory for src.h * src.ch floats. Whatever it held before, sums[c * src.h + y]
// ends as the sum of row y of channel c.
void sum_rows(D_data<float> src, float* sums) {
  const dim3 grid(src.h, 1, src.ch);
  add_rows<<<grid, block_threads>>>(src, sums);
  CUDA_CHECK(cudaGetLastError());
}

}  // namespace exercise
