// Remove a camera's hot and dead pixels, and leave its edges sharp.
// Lesson: chapters/11-image-operations#neighbours
//
// The threads must share the work. None may take a whole row, a whole column or its whole block's
// part, and a large input must keep at least 400 of them busy, in more than one block.
#include <cstdint>
#include <dmem/dmem.hpp>
#include <stdexcept>

#include "each_sample.hpp"

namespace exercise {

using dmem::D_data;
using dmem::D_mem;

constexpr int max_radius = 2;
constexpr int max_samples = (2 * max_radius + 1) * (2 * max_radius + 1);

// Take the samples of one channel in the square that reaches `radius` pixels each way from (x, y):
// 9 of them, or 25. dst(x, y) is the one that would stand in the middle if they were sorted. The
// border is clamped, so a pixel at the edge counts more than once. Samples may be equal.
__global__ void median_samples(D_data<std::uint16_t> src, D_data<std::uint16_t> dst, int radius) {
  const int x = blockIdx.x * blockDim.x + threadIdx.x;
  const int y = blockIdx.y * blockDim.y + threadIdx.y;
  const int c = blockIdx.z;
  if (x >= dst.w || y >= dst.h) return;

  // TODO: gather the square into an array of this thread's own, and find its middle value.
}

// Throws std::invalid_argument for another radius than 1 or 2, if src and dst are the same image,
// or if dst is open with another shape.
void median(const D_mem<std::uint16_t>& src, D_mem<std::uint16_t>& dst, int radius) {
  if (radius < 1 || radius > max_radius) throw std::invalid_argument("the radius must be 1 or 2");
  if (&src == &dst) throw std::invalid_argument("a median cannot work in place");
  open_like(dst, src);
  median_samples<<<grid_for(dst), sample_block()>>>(src.d_data, dst.d_data, radius);
  CUDA_CHECK(cudaGetLastError());
}

}  // namespace exercise
