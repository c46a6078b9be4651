#include <cstddef>
#include <cstdint>
#include <dmem/cuda_check.hpp>

namespace exercise {

__global__ void invert_pixel(const std::uint8_t* src, std::uint8_t* dst, std::size_t pitch_bytes) {
  const std::uint8_t grey = src[blockIdx.y * pitch_bytes + blockIdx.x];
  dst[blockIdx.y * pitch_bytes + blockIdx.x] = 255 - grey;
}

void invert(const std::uint8_t* src, std::uint8_t* dst, std::size_t pitch_bytes, int width,
            int height) {
  invert_pixel<<<dim3(width, height), 1>>>(src, dst, pitch_bytes);
  CUDA_CHECK(cudaGetLastError());
}

}  // namespace exercise
