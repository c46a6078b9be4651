// Turn a grey picture upside down.
// Lesson: chapters/01-first-kernel#the-usual-mistakes
//
// The threads must share the work. None may take a whole row, a whole column or its whole block's
// part, and a large input must keep at least 400 of them busy, in more than one block.
//
// TODO: on a GPU this compiles, runs, reports nothing, and returns rubbish. First add the check
// that would have told you why. Then mend three mistakes, each hidden by the one before it. All of
// them are in flip_picture; the rest is right.
#include <cstddef>
#include <cstdint>
#include <dmem/cuda_check.hpp>
#include <memory>

namespace exercise {

using DeviceBytes = std::unique_ptr<std::uint8_t, decltype(&cudaFree)>;

DeviceBytes allocate_bytes(std::size_t size_bytes) {
  std::uint8_t* bytes = nullptr;
  CUDA_CHECK(cudaMalloc(&bytes, size_bytes));
  return {bytes, cudaFree};
}

__global__ void flip_rows(const std::uint8_t* src, std::uint8_t* dst, int width, int height) {
  const int x = blockIdx.x * blockDim.x + threadIdx.x;
  const int y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x >= width || y >= height) return;
  dst[y * width + x] = src[(height - 1 - y) * width + x];
}

// Both pointers are host memory, one byte to a pixel. If the launch is refused, throws and
// downloads nothing.
void flip_picture(const std::uint8_t* picture, std::uint8_t* flipped, int width, int height) {
  const std::size_t size_bytes = sizeof(std::uint8_t) * width * height;
  const DeviceBytes src = allocate_bytes(size_bytes);
  const DeviceBytes dst = allocate_bytes(size_bytes);
  CUDA_CHECK(cudaMemcpy(src.get(), picture, size_bytes, cudaMemcpyHostToDevice));

  const dim3 block(64, 64);
  const dim3 grid((height + block.y - 1) / block.y, (width + block.x - 1) / block.x);
  flip_rows<<<grid, block>>>(picture, dst.get(), width, height);

  CUDA_CHECK(cudaMemcpy(flipped, dst.get(), size_bytes, cudaMemcpyDeviceToHost));
}

}  // namespace exercise
