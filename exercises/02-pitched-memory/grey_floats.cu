// Turn a pitched RGB image into a pitched image of floats: 0 is black and 1 is white.
// Lesson: chapters/02-pitched-memory#the-usual-mistakes
//
// The threads must go on sharing the work, as they do now.
//
// TODO: three mistakes hide in how this kernel finds its pixels. The weights are right. Mend the
// one that the report points at, and the next will show.
#include <cstddef>
#include <cstdint>
#include <dmem/cuda_check.hpp>

namespace exercise {

__global__ void rgb_to_grey(const std::uint8_t* rgb, std::size_t rgb_pitch_bytes, float* grey,
                            std::size_t grey_pitch_bytes, int width, int height) {
  const int x = blockIdx.x * blockDim.x + threadIdx.x;
  const int y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x >= width || y >= height) return;

  const std::size_t row_bytes = sizeof(std::uint8_t) * 3 * width;
  const std::uint8_t* pixel = rgb + y * row_bytes + x;
  float* grey_row = grey + y * grey_pitch_bytes;
  grey_row[x] = (0.299f * pixel[0] + 0.587f * pixel[1] + 0.114f * pixel[2]) / 255.0f;
}

// Both pointers are device memory.
void make_grey(const std::uint8_t* rgb, std::size_t rgb_pitch_bytes, float* grey,
               std::size_t grey_pitch_bytes, int width, int height) {
  const dim3 block(32, 8);
  const dim3 grid((width + block.x - 1) / block.x, (height + block.y - 1) / block.y);
  rgb_to_grey<<<grid, block>>>(rgb, rgb_pitch_bytes, grey, grey_pitch_bytes, width, height);
  CUDA_CHECK(cudaGetLastError());
}

}  // namespace exercise
