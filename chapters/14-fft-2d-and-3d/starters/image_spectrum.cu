// Take the two-dimensional spectrum of a pitched grey image.
// Lesson: chapters/14-fft-2d-and-3d#planning-for-a-picture
//
// A kernel turns each pixel into a complex number whose real part runs from 0 (black) to 1 (255).
// One C2C transform, planned with cufftPlan2d, does the rest in place. Nothing is scaled after it.
// A call that fails must throw.
//
// The threads must share the work. None may take a whole row, a whole column or its whole block's
// part, and a large input must keep at least 400 of them busy, in more than one block.
#include <cufft.h>

#include <cstddef>
#include <cstdint>
#include <dmem/cuda_check.hpp>
#include <dmem/cufft_check.hpp>
#include <owners.hpp>

namespace exercise {

__global__ void to_complex(const std::uint8_t* grey, std::size_t pitch_bytes, cufftComplex* points,
                           int width, int height) {
  const int x = blockIdx.x * blockDim.x + threadIdx.x;
  const int y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x >= width || y >= height) return;

  // TODO: read this pixel, and write it as a complex number.
}

// Both pointers are device memory. `spectrum` has `height` rows of `width` numbers, with no
// padding.
void image_spectrum(const std::uint8_t* grey, std::size_t pitch_bytes, int width, int height,
                    cufftComplex* spectrum) {
  const dim3 block(32, 8);
  const dim3 grid((width + block.x - 1) / block.x, (height + block.y - 1) / block.y);
  to_complex<<<grid, block>>>(grey, pitch_bytes, spectrum, width, height);
  CUDA_CHECK(cudaGetLastError());

  // TODO: plan the transform, run it, and wait for it.
}

}  // namespace exercise
