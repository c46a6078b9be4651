// Swap red and blue in a pitched RGB image.
// Lesson: chapters/02-pitched-memory#stepping-rows
//
// A pixel is three bytes: red, green, blue. The two images may have different pitches. They may
// also be one and the same image, which is then swapped in place.
//
// The threads must share the work. None may take a whole row, a whole column or its whole block's
// part, and a large input must keep at least 400 of them busy, in more than one block.
#include <cstddef>
#include <cstdint>
#include <dmem/cuda_check.hpp>

namespace exercise {

__global__ void swap_red_blue(const std::uint8_t* src, std::size_t src_pitch_bytes,
                              std::uint8_t* dst, std::size_t dst_pitch_bytes, int width,
                              int height) {
  // TODO: find this thread's pixel, and leave if it lies outside the image.

  // TODO: find the pixel's first byte in each image, and write blue, green, red.
}

// Both pointers are device memory.
void swap_channels(const std::uint8_t* src, std::size_t src_pitch_bytes, std::uint8_t* dst,
                   std::size_t dst_pitch_bytes, int width, int height) {
  const dim3 block(32, 8);
  const dim3 grid((width + block.x - 1) / block.x, (height + block.y - 1) / block.y);
  swap_red_blue<<<grid, block>>>(src, src_pitch_bytes, dst, dst_pitch_bytes, width, height);
  CUDA_CHECK(cudaGetLastError());
}

}  // namespace exercise
