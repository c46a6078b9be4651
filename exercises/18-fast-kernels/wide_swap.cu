// Swap red and blue in a pitched RGB image, as fast as the card can copy it.
// Lesson: chapters/18-fast-kernels#wide-loads
//
// Any width, any pitches and any addresses must work, and src may be dst. What lies between the
// rows may be another picture's pixels, so it must not be written.
//
// The threads must share the work. None may take a whole row, a whole column or its whole block's
// part, and a large input must keep at least 400 of them busy, in more than one block.
//
// TODO: where both addresses and both pitches are multiples of 4, read whole words or more, and not
// bytes. Reads and writes may each take up to 6 times the sectors that the pixels fill.
#include <cstddef>
#include <cstdint>
#include <dmem/cuda_check.hpp>

#include "indices.hpp"

namespace exercise {

__device__ void swap_pixel(const std::uint8_t* from, std::uint8_t* to) {
  const std::uint8_t red = from[0];
  const std::uint8_t green = from[1];
  const std::uint8_t blue = from[2];
  to[0] = blue;
  to[1] = green;
  to[2] = red;
}

__global__ void swap_pixels(const std::uint8_t* src, std::size_t src_pitch_bytes, std::uint8_t* dst,
                            std::size_t dst_pitch_bytes, int width, int height) {
  const std::size_t x = blockIdx.x * blockDim.x + threadIdx.x;
  const int y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x >= static_cast<std::size_t>(width) || y >= height) return;

  swap_pixel(src + y * src_pitch_bytes + 3 * x, dst + y * dst_pitch_bytes + 3 * x);
}

void swap_wide(const std::uint8_t* src, std::size_t src_pitch_bytes, std::uint8_t* dst,
               std::size_t dst_pitch_bytes, int width, int height) {
  const dim3 block(128, 2);
  const dim3 grid(groups_of(block.x, width), groups_of(block.y, height));
  swap_pixels<<<grid, block>>>(src, src_pitch_bytes, dst, dst_pitch_bytes, width, height);
  CUDA_CHECK(cudaGetLastError());
}

}  // namespace exercise
