// Write the view that kernels use to reach a planar image.
// Lesson: chapters/08-planar-images#a-view-for-kernels
//
// It must work for samples of any size, even 3 bytes, and for images of more than 4 GiB.
//
// The threads must go on sharing the work, as they do now.
#include <cstddef>
#include <cstdint>
#include <dmem/cuda_check.hpp>

namespace exercise {

template <typename T>
struct D_data {
  T* ptr;
  std::size_t pitch;  // bytes from one row to the next
  int w;
  int h;  // of one channel
  int ch;

  // The address of the first sample in row y of channel c.
  __host__ __device__ T* row(int y, int c) const {
    // TODO: count the rows above this one, and go down that far.
    return ptr;
  }

  // The sample itself, to read or to write.
  __device__ T& val(int x, int y, int c) const {
    // TODO: let row() do the hard part.
    return *ptr;
  }
};

// The rest is finished. It is how the tests try your view, and shows one in use.

template <typename T>
__global__ void copy_backwards(D_data<T> src, D_data<T> dst) {
  const int x = blockIdx.x * blockDim.x + threadIdx.x;
  const int y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x >= dst.w || y >= dst.h) return;
  for (int c = 0; c < dst.ch; ++c) dst.val(x, y, c) = src.val(x, y, src.ch - 1 - c);
}

void reverse_channels(float* src, std::size_t src_pitch_bytes, float* dst,
                      std::size_t dst_pitch_bytes, int w, int h, int ch) {
  const D_data<float> from{src, src_pitch_bytes, w, h, ch};
  const D_data<float> to{dst, dst_pitch_bytes, w, h, ch};
  const dim3 block(32, 8);
  const dim3 grid((w + block.x - 1) / block.x, (h + block.y - 1) / block.y);
  copy_backwards<<<grid, block>>>(from, to);
  CUDA_CHECK(cudaGetLastError());
}

uchar3* find_row(uchar3* ptr, std::size_t pitch_bytes, int w, int h, int ch, int y, int c) {
  return D_data<uchar3>{ptr, pitch_bytes, w, h, ch}.row(y, c);
}

}  // namespace exercise
