// Undo a forward transform exactly.
// Lesson: chapters/12-fft-1d#the-way-back
//
// Use one execution of cufftExecC2C, and keep the data on the device. Wait for all the work
// before you return, for the plan must outlive it.
//
// The threads must share the work. None may take a whole row, a whole column or its whole block's
// part, and a large input must keep at least 400 of them busy, in more than one block.
#include <cufft.h>

#include <dmem/cuda_check.hpp>
#include <dmem/cufft_check.hpp>
#include <plan_owner.hpp>

namespace exercise {

__global__ void scale(cufftComplex* values, std::size_t count, float factor) {
  const std::size_t i = std::size_t{blockIdx.x} * blockDim.x + threadIdx.x;
  if (i >= count) return;
  values[i] = {values[i].x * factor, values[i].y * factor};
}

// `bins` holds the spectra of `batch` signals of n points each, one after another, as a forward
// transform left them. Writes those signals to `samples`, and leaves `bins` as it was.
void restore_signals(cufftComplex* bins, cufftComplex* samples, int n, int batch) {
  cufftHandle plan = 0;
  CUFFT_CHECK(cufftPlan1d(&plan, n, CUFFT_C2C, batch));
  const PlanOwner owner(plan);
  CUFFT_CHECK(cufftExecC2C(plan, bins, samples, CUFFT_INVERSE));

  const std::size_t count = static_cast<std::size_t>(n) * batch;
  scale<<<(count + 255) / 256, 256>>>(samples, count, 1.0f / n);
  CUDA_CHECK(cudaGetLastError());
  CUDA_CHECK(cudaDeviceSynchronize());
}

}  // namespace exercise
