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
  CUFFT_CHECK(cufftXtSetGPUs(plan, static_cast<int>(gpus.size()), gpus.data()));
  std::vector<std::size_t> work_bytes(gpus.size());
  CUFFT_CHECK(cufftMakePlan2d(plan, height, width, CUFFT_C2C, work_bytes.data()));
}

// Allocates an image on the plan's GPUs, and fills it from the host.
cudaLibXtDesc* scatter(cufftHandle plan, cufftComplex* host) {
  cudaLibXtDesc* image = nullptr;
  CUFFT_CHECK(cufftXtMalloc(plan, &image, CUFFT_XT_FORMAT_INPLACE));
  const cufftResult copied = cufftXtMemcpy(plan, image, host, CUFFT_COPY_HOST_TO_DEVICE);
  if (copied != CUFFT_SUCCESS) cufftXtFree(image);
  CUFFT_CHECK(copied);
  return image;
}

// In place, and not normalised.
void transform(cufftHandle plan, cudaLibXtDesc* image, int direction) {
  CUFFT_CHECK(cufftXtExecDescriptor(plan, image, image, direction));
}

// Copies an image or a spectrum to the host, row after row.
void gather(cufftHandle plan, cudaLibXtDesc* image, cufftComplex* host) {
  CUFFT_CHECK(cufftXtMemcpy(plan, host, image, CUFFT_COPY_DEVICE_TO_HOST));
}

__global__ void scale_values(cufftComplex* values, std::size_t count, float factor) {
  const std::size_t i = std::size_t{blockIdx.x} * blockDim.x + threadIdx.x;
  if (i < count) values[i] = make_float2(values[i].x * factor, values[i].y * factor);
}

// Multiplies every value where it lies, and waits. Leaves the current device as it found it.
void scale(cudaLibXtDesc* image, float factor) {
  const cudaXtDesc& parts = *image->descriptor;
  int current = 0;
  CUDA_CHECK(cudaGetDevice(&current));
  for (int i = 0; i < parts.nGPUs; ++i) {
    CUDA_CHECK(cudaSetDevice(parts.GPUs[i]));
    const std::size_t count = parts.size[i] / sizeof(cufftComplex);
    scale_values<<<(count + 255) / 256, 256>>>(static_cast<cufftComplex*>(parts.data[i]), count,
                                               factor);
    CUDA_CHECK(cudaGetLastError());
  }
  for (int i = 0; i < parts.nGPUs; ++i) {  // only now, so that they all work at once
    CUDA_CHECK(cudaSetDevice(parts.GPUs[i]));
    CUDA_CHECK(cudaDeviceSynchronize());
  }
  CUDA_CHECK(cudaSetDevice(current));
}

}  // namespace exercise
