// Send one image through the GPU in bands, so that the two copies overlap.
// Lesson: chapters/19-streams#a-stream-for-each-piece
//
// The threads must go on sharing the work, as they do now.
#include <algorithm>
#include <cstddef>
#include <rgba_frames.hpp>
#include <stream_owners.hpp>

namespace exercise {

__global__ void negate(Frame frame) {
  const int x = blockIdx.x * blockDim.x + threadIdx.x;
  const int y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x >= frame.w || y >= frame.h) return;
  const uchar4 pixel = frame.val(x, y);
  frame.val(x, y) = make_uchar4(255 - pixel.x, 255 - pixel.y, 255 - pixel.z, pixel.w);
}

// Makes `dst` the negative of `src`, and returns when it is complete. Both are pinned and packed,
// and have the size of `device`, which is yours to work in.
//
// The rows are cut into up to `bands` bands of about equal height, so that one band is uploaded
// while another is downloaded. Each row travels once in each direction. `bands` is at least 1; it
// need not divide the height, and may exceed it.
void negate_in_bands(const uchar4* src, uchar4* dst, Frame device, int bands) {
  const std::size_t row_bytes = sizeof(uchar4) * device.w;
  // TODO: this gives the right picture, in three steps that each wait for the one before. Queue
  // the three for each band instead, with neighbouring bands in different streams. `Stream` in
  // chapters/19-streams/include/stream_owners.hpp owns one.
  CUDA_CHECK(cudaMemcpy2D(device.ptr, device.pitch, src, row_bytes, row_bytes, device.h,
                          cudaMemcpyHostToDevice));
  negate<<<frame_grid(device), frame_block()>>>(device);
  CUDA_CHECK(cudaGetLastError());
  CUDA_CHECK(cudaMemcpy2D(dst, row_bytes, device.ptr, device.pitch, row_bytes, device.h,
                          cudaMemcpyDeviceToHost));
}

}  // namespace exercise
