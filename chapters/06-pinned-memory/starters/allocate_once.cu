// Turn a run of grey frames into negatives, without allocating for each.
// Lesson: chapters/06-pinned-memory#allocating-once
//
// The threads must go on sharing the work, as they do now.
//
// TODO: the pictures come out right, but nearly all the time goes on allocating. Allocate before
// the first frame, and never again. The frames differ in size.
#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <dmem/cuda_check.hpp>
#include <frame_size.hpp>
#include <functional>
#include <memory>
#include <vector>

namespace exercise {

using Owner = std::unique_ptr<std::uint8_t, cudaError_t (*)(void*)>;

__global__ void negate(std::uint8_t* frame, std::size_t pitch_bytes, int width, int height) {
  const int x = blockIdx.x * blockDim.x + threadIdx.x;
  const int y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x >= width || y >= height) return;
  std::uint8_t& sample = frame[y * pitch_bytes + x];
  sample = 255 - sample;
}

// For each of `sizes` in turn, `capture` fills pinned memory with a packed frame of that size, a
// byte to a pixel, and `show` gets its negative, packed and pinned too. `sizes` may be empty.
// Makes at most four allocations, copies only each frame's own bytes, and leaks nothing.
void negate_frames(const std::vector<FrameSize>& sizes,
                   const std::function<void(std::uint8_t* frame)>& capture,
                   const std::function<void(const std::uint8_t* frame)>& show) {
  for (const FrameSize size : sizes) {
    std::uint8_t* host = nullptr;
    CUDA_CHECK(cudaMallocHost(&host, static_cast<std::size_t>(size.width) * size.height));
    const Owner host_owner(host, cudaFreeHost);
    std::uint8_t* device = nullptr;
    std::size_t pitch_bytes = 0;
    CUDA_CHECK(cudaMallocPitch(&device, &pitch_bytes, size.width, size.height));
    const Owner device_owner(device, cudaFree);

    capture(host);
    const std::size_t row_bytes = size.width;
    CUDA_CHECK(cudaMemcpy2D(device, pitch_bytes, host, row_bytes, row_bytes, size.height,
                            cudaMemcpyHostToDevice));
    const dim3 block(32, 8);
    const dim3 grid((size.width + block.x - 1) / block.x, (size.height + block.y - 1) / block.y);
    negate<<<grid, block>>>(device, pitch_bytes, size.width, size.height);
    CUDA_CHECK(cudaGetLastError());
    CUDA_CHECK(cudaMemcpy2D(host, row_bytes, device, pitch_bytes, row_bytes, size.height,
                            cudaMemcpyDeviceToHost));
    show(host);
  }
}

}  // namespace exercise
