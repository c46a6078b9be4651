// Upload a microscope's stack of slices, and find the brightest sample behind each pixel.
// Lesson: chapters/02-pitched-memory#volumes
//
// The threads must share the work. None may take a whole row, a whole column or its whole block's
// part, and a large input must keep at least 400 of them busy, in more than one block.
#include <cstddef>
#include <cstdint>
#include <dmem/cuda_check.hpp>

namespace exercise {

// `host` holds `depth` slices, one after another. Each is `height` rows of `width` samples, with no
// padding. Returns the same volume in pitched device memory, which the caller frees. If the copy
// fails, frees it and throws.
cudaPitchedPtr upload_volume(const std::uint16_t* host, int width, int height, int depth) {
  cudaPitchedPtr volume{};
  // TODO: allocate it with cudaMalloc3D, and fill it with one cudaMemcpy3D.
  return volume;
}

// Sets each pixel of `dst` to the largest of the `depth` samples at the same x and y.
__global__ void keep_brightest(cudaPitchedPtr volume, std::uint16_t* dst,
                               std::size_t dst_pitch_bytes, int width, int height, int depth) {
  const int x = blockIdx.x * blockDim.x + threadIdx.x;
  const int y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x >= width || y >= height) return;

  std::uint16_t brightest = 0;
  // TODO: go through the slices.
  char* dst_row = reinterpret_cast<char*>(dst) + y * dst_pitch_bytes;
  reinterpret_cast<std::uint16_t*>(dst_row)[x] = brightest;
}

void project(cudaPitchedPtr volume, std::uint16_t* dst, std::size_t dst_pitch_bytes, int width,
             int height, int depth) {
  const dim3 block(32, 8);
  const dim3 grid((width + block.x - 1) / block.x, (height + block.y - 1) / block.y);
  keep_brightest<<<grid, block>>>(volume, dst, dst_pitch_bytes, width, height, depth);
  CUDA_CHECK(cudaGetLastError());
}

}  // namespace exercise
