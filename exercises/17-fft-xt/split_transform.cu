// Share one 2D complex transform among several GPUs.
// Lesson: chapters/17-fft-xt#several-gpus
//
// The tests name card 0 twice, so one card is enough. Host images are packed, and both sides are at
// least 32. The tests create and destroy the plan, and free what scatter returns.
//
// A call or a launch that fails must throw, and scatter must then leave nothing allocated.
#include <cufftXt.h>

#include <dmem/cuda_check.hpp>
#include <dmem/cufft_check.hpp>
#include <vector>

namespace exercise {

// `plan` is fresh from cufftCreate.
void plan_across(cufftHandle plan, std::vector<int> gpus, int width, int height) {
  // TODO: name the GPUs, and make a C2C plan.
}

// Allocates an image on the plan's GPUs, and fills it from the host.
cudaLibXtDesc* scatter(cufftHandle plan, cufftComplex* host) {
  // TODO
  return nullptr;
}

// In place, and not normalised.
void transform(cufftHandle plan, cudaLibXtDesc* image, int direction) {
  // TODO
}

// Copies an image or a spectrum to the host, row after row.
void gather(cufftHandle plan, cudaLibXtDesc* image, cufftComplex* host) {
  // TODO
}

__global__ void scale_values(cufftComplex* values, std::size_t count, float factor) {
  const std::size_t i = std::size_t{blockIdx.x} * blockDim.x + threadIdx.x;
  if (i < count) values[i] = make_float2(values[i].x * factor, values[i].y * factor);
}

// Multiplies every value where it lies, and waits. Leaves the current device as it found it.
void scale(cudaLibXtDesc* image, float factor) {
  // TODO: launch scale_values on each part, on the GPU that holds it.
}

}  // namespace exercise
