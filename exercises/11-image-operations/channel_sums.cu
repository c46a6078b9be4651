// Add up each channel: first within each block, then with one atomic for the whole block.
// Lesson: chapters/11-image-operations#the-usual-mistakes
//
// The threads must share the work. None may take a whole row, a whole column or its whole block's
// part, and a large input must keep at least 400 of them busy, in more than one block.
// Nor may one go through all the slots: a thread may read or write shared memory 250 times at most.
//
// TODO: three mistakes hide here, and on a good day a GPU forgives them all. Mend the one that the
// report points at, and the next will show. Keep to one atomic on `totals` for each block.
#include <cstdint>
#include <dmem/dmem.hpp>

#include "each_sample.hpp"

namespace exercise {

using dmem::D_data;
using dmem::D_mem;

__global__ void add_samples(D_data<std::uint16_t> src, unsigned long long* totals) {
  const int x = blockIdx.x * blockDim.x + threadIdx.x;
  const int y = blockIdx.y * blockDim.y + threadIdx.y;
  const int c = blockIdx.z;
  if (x >= src.w || y >= src.h) return;

  __shared__ unsigned sums[block_threads];  // the sum of 256 samples fits in 24 bits
  const int t = threadIdx.y * blockDim.x + threadIdx.x;
  sums[t] = src.val(x, y, c);
  __syncthreads();

  for (int half = block_threads / 2; half > 0; half /= 2) {
    if (t < half) sums[t] += sums[t + half];
  }

  if (t == 0) atomicAdd(&totals[c], static_cast<unsigned long long>(sums[0]));
}

// `totals` is device memory with one element for each channel. Whatever it held before, totals[c]
// ends as the sum of channel c.
void sum_channels(const D_mem<std::uint16_t>& src, unsigned long long* totals) {
  add_samples<<<grid_for(src), sample_block()>>>(src.d_data, totals);
  CUDA_CHECK(cudaGetLastError());
}

}  // namespace exercise
