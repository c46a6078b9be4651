// Convolve every channel with a square filter that is kept in constant memory.
// Lesson: chapters/11-image-operations#neighbours
//
// The threads must share the work. None may take a whole row, a whole column or its whole block's
// part, and a large input must keep at least 400 of them busy, in more than one block.
#include <dmem/dmem.hpp>
#include <stdexcept>
#include <vector>

#include "border.hpp"
#include "each_sample.hpp"

namespace exercise {

using dmem::D_data;
using dmem::D_mem;

constexpr int max_radius = 7;
constexpr int max_side = 2 * max_radius + 1;

// TODO: declare an array in constant memory with room for the largest filter.

// The sample at (x, y), which may be any distance outside the image. For a row a b c, and for
// columns likewise:
//   Border::zero     ... 0 0 0 0 | a b c | 0 0 0 0 ...
//   Border::clamp    ... a a a a | a b c | c c c c ...
//   Border::mirror   ... c c b a | a b c | c b a a ...
__device__ float sample_at(D_data<float> src, int x, int y, int c, Border border) {
  // TODO
  return 0.0f;
}

// dst(x, y) is the sum of weight(i, j) * src(x - i, y - j), for i and j from -radius to radius.
// The weights are stored row by row: first weight(-radius, -radius), then weight(1 - radius,
// -radius), and so on.
__global__ void convolve_samples(D_data<float> src, D_data<float> dst, int radius, Border border) {
  const int x = blockIdx.x * blockDim.x + threadIdx.x;
  const int y = blockIdx.y * blockDim.y + threadIdx.y;
  const int c = blockIdx.z;
  if (x >= dst.w || y >= dst.h) return;

  // TODO
}

// `filter` holds the weights, and may differ from one call to the next. Throws
// std::invalid_argument if the radius is not 0 to 7, if the filter does not fit it, or if src and
// dst are the same image.
void convolve(const D_mem<float>& src, D_mem<float>& dst, const std::vector<float>& filter,
              int radius, Border border) {
  if (radius < 0 || radius > max_radius) throw std::invalid_argument("the radius must be 0 to 7");
  const std::size_t side = 2 * radius + 1;
  if (filter.size() != side * side)
    throw std::invalid_argument("the filter does not fit the radius");
  // TODO: refuse to work in place, and copy the filter to constant memory with cudaMemcpyToSymbol.

  open_like(dst, src);
  convolve_samples<<<grid_for(dst), sample_block()>>>(src.d_data, dst.d_data, radius, border);
  CUDA_CHECK(cudaGetLastError());
}

}  // namespace exercise
