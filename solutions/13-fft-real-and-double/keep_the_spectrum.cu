// Look at the signals behind some half spectra, and keep the spectra for later.
// Lesson: chapters/13-fft-real-and-double#complex-to-real
#include <cufft.h>

#include <dmem/cuda_check.hpp>
#include <dmem/cufft_check.hpp>
#include <owners.hpp>

namespace exercise {

// `bins` holds the half spectra of `batch` real signals of n points, and must not change even for
// a moment. Writes their inverse transforms to `samples`, not divided by n. Both are packed, in
// device memory, and the data stays there. Waits for the work before the plan is destroyed.
void preview(const cufftComplex* bins, cufftReal* samples, int n, int batch) {
  // C2R may use its input as scratch paper, so it gets a copy.
  const std::size_t count = static_cast<std::size_t>(n / 2 + 1) * batch;
  const auto scratch = allocate<cufftComplex>(count);
  CUDA_CHECK(
      cudaMemcpy(scratch.get(), bins, sizeof(cufftComplex) * count, cudaMemcpyDeviceToDevice));

  cufftHandle plan = 0;
  CUFFT_CHECK(cufftPlan1d(&plan, n, CUFFT_C2R, batch));
  const PlanOwner owner(plan);
  CUFFT_CHECK(cufftExecC2R(plan, scratch.get(), samples));
  CUDA_CHECK(cudaDeviceSynchronize());
}

}  // namespace exercise
