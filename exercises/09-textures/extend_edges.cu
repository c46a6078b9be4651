// Put a margin round a grey image of floats, filled in by any of the four address modes.
// Lesson: chapters/09-textures#beyond-the-edge
//
// The caller makes a texture with describe_reading(mode), and hands it to extend_edges. Every pixel
// of the result is an exact copy of a source pixel, or the border's 0.
//
// The threads must go on sharing the work, as they do now.
//
// TODO: clamping works, but wrap and mirror do not. Mend describe_reading and read_pixel.
#include <dmem/cuda_check.hpp>
#include <dmem/d_data.hpp>

namespace exercise {

cudaTextureDesc describe_reading(cudaTextureAddressMode mode) {
  cudaTextureDesc reading{};
  reading.filterMode = cudaFilterModePoint;
  reading.readMode = cudaReadModeElementType;
  reading.addressMode[0] = mode;
  return reading;
}

// Pixel (x, y) of an image of width x height. It may lie far outside.
__device__ float read_pixel(cudaTextureObject_t texture, int x, int y, int width, int height) {
  return tex2D<float>(texture, x, y);
}

// The rest is right.

__global__ void fill_extended(cudaTextureObject_t texture, int margin, dmem::D_data<float> dst) {
  const int x = blockIdx.x * blockDim.x + threadIdx.x;
  const int y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x >= dst.w || y >= dst.h) return;
  dst.val(x, y, 0) =
      read_pixel(texture, x - margin, y - margin, dst.w - 2 * margin, dst.h - 2 * margin);
}

// dst is `margin` pixels larger than the texture on every side.
void extend_edges(cudaTextureObject_t texture, int margin, dmem::D_data<float> dst) {
  const dim3 block(32, 8);
  const dim3 grid((dst.w + block.x - 1) / block.x, (dst.h + block.y - 1) / block.y);
  fill_extended<<<grid, block>>>(texture, margin, dst);
  CUDA_CHECK(cudaGetLastError());
}

}  // namespace exercise
