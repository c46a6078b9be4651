// Mark the saturated pixels of a slide scan: 255 where a sample is at least `limit`, else 0.
// Lesson: chapters/02-pitched-memory#the-usual-mistakes
//
// The threads must go on sharing the work, as they do now.
//
// TODO: this has worked for years on photographs. On a scan of several gigabytes it crashes, or
// damages other rows. Find out why, and mend it for images of any number of bytes.
#include <cstddef>
#include <cstdint>
#include <dmem/cuda_check.hpp>

namespace exercise {

__device__ int byte_offset(int x, int y, int pitch_bytes) { return y * pitch_bytes + x; }

__global__ void mark(const std::uint8_t* scan, int scan_pitch_bytes, std::uint8_t* mask,
                     int mask_pitch_bytes, int width, int height, std::uint8_t limit) {
  const int x = blockIdx.x * blockDim.x + threadIdx.x;
  const int y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x >= width || y >= height) return;

  const bool saturated = scan[byte_offset(x, y, scan_pitch_bytes)] >= limit;
  mask[byte_offset(x, y, mask_pitch_bytes)] = saturated ? 255 : 0;
}

// Both pointers are device memory, with one byte for each pixel. Each pitch is under 2 GiB.
void mark_saturated(const std::uint8_t* scan, std::size_t scan_pitch_bytes, std::uint8_t* mask,
                    std::size_t mask_pitch_bytes, int width, int height, std::uint8_t limit) {
  const dim3 block(32, 8);
  const dim3 grid((width + block.x - 1) / block.x, (height + block.y - 1) / block.y);
  mark<<<grid, block>>>(scan, scan_pitch_bytes, mask, mask_pitch_bytes, width, height, limit);
  CUDA_CHECK(cudaGetLastError());
}

}  // namespace exercise
