// Multiply every sample by a gain.
// Lesson: chapters/18-fast-kernels#sectors
//
// The threads must share the work. None may take a whole row, a whole column or its whole block's
// part, and a large input must keep at least 400 of them busy, in more than one block.
//
// TODO: the result is right, and it touches eight times the sectors that the images fill. Bring
// reads and writes down to 1.25 times or less. No thread may take more than 32 neighbouring bytes.
#include <dmem/cuda_check.hpp>
#include <dmem/d_data.hpp>

#include "indices.hpp"

namespace exercise {

using dmem::D_data;

__global__ void multiply(D_data<float> src, D_data<float> dst, float gain) {
  const int x = blockIdx.y * blockDim.y + threadIdx.y;
  const int y = blockIdx.x * blockDim.x + threadIdx.x;
  const int c = blockIdx.z;
  if (x >= dst.w || y >= dst.h) return;

  const float sample = src.val(x, y, c);
  dst.val(x, y, c) = gain * sample;
}

// The two images have the same shape.
void apply_gain(D_data<float> src, D_data<float> dst, float gain) {
  const dim3 block(32, 8);
  const dim3 grid(groups_of(block.x, dst.h), groups_of(block.y, dst.w), dst.ch);
  multiply<<<grid, block>>>(src, dst, gain);
  CUDA_CHECK(cudaGetLastError());
}

}  // namespace exercise
