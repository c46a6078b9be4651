// Count how many samples of each channel have each level.
// Lesson: chapters/18-fast-kernels#a-histogram
//
// Rows start at multiples of 16 bytes, as those of a D_mem do.
//
// The threads must share the work. None may take a whole row, a whole column or its whole block's
// part, and a large input must keep at least 400 of them busy, in more than one block.
//
// TODO: every sample queues at the same few counters. Go in steps, which the tests take in order:
//   1. Count in shared memory, and hand the totals in once: at most 1,024 global atomics a block.
//   2. Launch at most 4,096 blocks for 8192x8192 samples, and let them stride over the image.
//   3. Read 4 bytes or more at a time; 16 is best.
//   4. Have no bank conflicts, whatever the picture.
#include <cstdint>
#include <dmem/cuda_check.hpp>
#include <dmem/d_data.hpp>

#include "indices.hpp"

namespace exercise {

using dmem::D_data;

constexpr int levels = 256;

__global__ void count_levels(D_data<std::uint8_t> src, unsigned* counts) {
  const int x = blockIdx.x * blockDim.x + threadIdx.x;
  const int y = blockIdx.y * blockDim.y + threadIdx.y;
  const int c = blockIdx.z;
  if (x >= src.w || y >= src.h) return;

  atomicAdd(&counts[c * levels + src.val(x, y, c)], 1u);
}

// `counts` is device memory for 256 counters for each channel. Whatever it held before,
// counts[c * 256 + level] ends as the number of samples of that level in channel c.
void histogram(D_data<std::uint8_t> src, unsigned* counts) {
  CUDA_CHECK(cudaMemset(counts, 0, sizeof(unsigned) * levels * src.ch));
  const dim3 block(32, 8);
  const dim3 grid(groups_of(block.x, src.w), groups_of(block.y, src.h), src.ch);
  count_levels<<<grid, block>>>(src, counts);
  CUDA_CHECK(cudaGetLastError());
}

}  // namespace exercise
