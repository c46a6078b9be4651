// Draw a spectrum with its zero frequency in the middle, from all of it and from R2C's half.
// Lesson: chapters/14-fft-2d-and-3d#looking-at-a-spectrum
//
// Both kernels write the same packed picture of width x height floats. Each pixel is
// the natural logarithm of 1 + the magnitude of one bin. Bin (0, 0) lands on pixel
// (width / 2, height / 2). Any size must work, odd or even.
//
// The threads must share the work. None may take a whole row, a whole column or its whole block's
// part, and a large input must keep at least 400 of them busy, in more than one block.
#include <cufft.h>

#include <cstddef>
#include <dmem/cuda_check.hpp>

namespace exercise {

// Along an axis of `n` bins, the bin that belongs at `pixel`.
__device__ int bin_at(int pixel, int n) {
  // TODO: this exchanges two halves, which is right only when n is even.
  return pixel < n / 2 ? pixel + n / 2 : pixel - n / 2;
}

// `spectrum` has `height` rows of `width` bins.
__global__ void draw_full(const cufftComplex* spectrum, float* picture, int width, int height) {
  const int x = blockIdx.x * blockDim.x + threadIdx.x;
  const int y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x >= width || y >= height) return;

  // TODO: find this pixel's bin, and draw it.
}

// `spectrum` has `height` rows of width / 2 + 1 bins.
__global__ void draw_half(const cufftComplex* spectrum, float* picture, int width, int height) {
  const int x = blockIdx.x * blockDim.x + threadIdx.x;
  const int y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x >= width || y >= height) return;

  // TODO: the same, although some of the bins are not stored.
}

// This is finished. Both pointers are device memory.
void draw_spectrum(const cufftComplex* spectrum, bool is_half, float* picture, int width,
                   int height) {
  const dim3 block(32, 8);
  const dim3 grid((width + block.x - 1) / block.x, (height + block.y - 1) / block.y);
  if (is_half) {
    draw_half<<<grid, block>>>(spectrum, picture, width, height);
  } else {
    draw_full<<<grid, block>>>(spectrum, picture, width, height);
  }
  CUDA_CHECK(cudaGetLastError());
}

}  // namespace exercise
