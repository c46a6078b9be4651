// Turn floats into integer samples safely, and use that to blend two pictures.
// Lesson: chapters/11-image-operations#when-the-answer-does-not-fit
//
// The threads must share the work. None may take a whole row, a whole column or its whole block's
// part, and a large input must keep at least 400 of them busy, in more than one block.
#include <cstdint>
#include <dmem/dmem.hpp>
#include <limits>

#include "each_sample.hpp"

namespace exercise {

using dmem::D_data;
using dmem::D_mem;

// Kernels cannot call std::numeric_limits, but they can use constants that were made with it.
template <typename T>
constexpr int lowest = std::numeric_limits<T>::min();
template <typename T>
constexpr int highest = std::numeric_limits<T>::max();

// The nearest value that T, an integer of 8 or 16 bits, can hold. A tie goes to the even neighbour:
// 2.5 becomes 2 and 3.5 becomes 4. Any float may arrive, even infinity. NaN becomes 0.
template <typename T>
__device__ T saturate_cast(float value) {
  // TODO: this is wrong for nearly every float.
  return static_cast<T>(value);
}

template <typename T>
__global__ void convert_samples(D_data<float> src, D_data<T> dst) {
  const int x = blockIdx.x * blockDim.x + threadIdx.x;
  const int y = blockIdx.y * blockDim.y + threadIdx.y;
  const int c = blockIdx.z;
  if (x >= dst.w || y >= dst.h) return;

  dst.val(x, y, c) = saturate_cast<T>(src.val(x, y, c));
}

// Each sample of dst is a * weight_a + b * weight_b, rounded and saturated once, at the end.
// Weights of 0.5 and 0.5 average two pictures; 1 and -1 subtract a background.
__global__ void blend_samples(D_data<std::uint8_t> a, float weight_a, D_data<std::uint8_t> b,
                              float weight_b, D_data<std::uint8_t> dst) {
  // TODO: one thread, one sample.
}

template <typename T>
void convert(const D_mem<float>& src, D_mem<T>& dst) {
  open_like(dst, src);
  convert_samples<<<grid_for(dst), sample_block()>>>(src.d_data, dst.d_data);
  CUDA_CHECK(cudaGetLastError());
}

// The tests use these two.
template void convert(const D_mem<float>&, D_mem<std::uint8_t>&);
template void convert(const D_mem<float>&, D_mem<std::int16_t>&);

// dst may be a or b.
void blend(const D_mem<std::uint8_t>& a, float weight_a, const D_mem<std::uint8_t>& b,
           float weight_b, D_mem<std::uint8_t>& dst) {
  open_like(dst, a);
  open_like(dst, b);  // throws if b differs from a
  blend_samples<<<grid_for(dst), sample_block()>>>(a.d_data, weight_a, b.d_data, weight_b,
                                                   dst.d_data);
  CUDA_CHECK(cudaGetLastError());
}

}  // namespace exercise
