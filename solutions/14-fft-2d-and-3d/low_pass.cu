// Blur an image by turning down its high frequencies.
// Lesson: chapters/14-fft-2d-and-3d#filtering
//
// Go there with one R2C transform and back with one C2R. In between, a kernel multiplies each bin
// by
//
//   exp(-2 * pi^2 * sigma^2 * (fx^2 + fy^2))
//
// where fx and fy are its frequencies in cycles per pixel. The image keeps its mean brightness.
// Do not pad: here, opposite edges are allowed to bleed into each other. A launch that fails must
// throw. Allocate no more than a whole spectrum would take, and wait for the work before the plans
// are destroyed.
//
// The threads must share the work. None may take a whole row, a whole column or its whole block's
// part, and a large input must keep at least 400 of them busy, in more than one block.
#include <cufft.h>

#include <cstddef>
#include <dmem/cuda_check.hpp>
#include <dmem/cufft_check.hpp>
#include <owners.hpp>

namespace exercise {

constexpr float pi = 3.14159265f;

// `width` and `height` are the image's.
__global__ void damp(cufftComplex* spectrum, int width, int height, float sigma) {
  const int columns = width / 2 + 1;
  const int kx = blockIdx.x * blockDim.x + threadIdx.x;
  const int ky = blockIdx.y * blockDim.y + threadIdx.y;
  if (kx >= columns || ky >= height) return;

  const float fx = static_cast<float>(kx) / width;
  const float fy = static_cast<float>(ky <= height / 2 ? ky : ky - height) / height;
  const float gain = expf(-2 * pi * pi * sigma * sigma * (fx * fx + fy * fy));
  const float scale = gain / (static_cast<float>(width) * height);
  cufftComplex& bin = spectrum[static_cast<std::size_t>(ky) * columns + kx];
  bin = make_cuComplex(bin.x * scale, bin.y * scale);
}

// `image` is packed device memory, and receives the result. `sigma` is in pixels.
void low_pass(float* image, int width, int height, float sigma) {
  const int columns = width / 2 + 1;
  const auto spectrum = allocate<cufftComplex>(static_cast<std::size_t>(columns) * height);
  cufftHandle forward = 0;
  CUFFT_CHECK(cufftPlan2d(&forward, height, width, CUFFT_R2C));
  const PlanOwner forward_owner(forward);
  cufftHandle inverse = 0;
  CUFFT_CHECK(cufftPlan2d(&inverse, height, width, CUFFT_C2R));
  const PlanOwner inverse_owner(inverse);

  CUFFT_CHECK(cufftExecR2C(forward, image, spectrum.get()));
  const dim3 block(32, 8);
  const dim3 grid((columns + block.x - 1) / block.x, (height + block.y - 1) / block.y);
  damp<<<grid, block>>>(spectrum.get(), width, height, sigma);
  CUDA_CHECK(cudaGetLastError());
  CUFFT_CHECK(cufftExecC2R(inverse, spectrum.get(), image));
  CUDA_CHECK(cudaDeviceSynchronize());  // the plans must outlive their work
}

}  // namespace exercise
