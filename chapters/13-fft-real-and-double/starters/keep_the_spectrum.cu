// Look at the signals behind some half spectra, and keep the spectra for later.
// Lesson: chapters/13-fft-real-and-double#complex-to-real
//
// This ran for a year on one GPU. On the next, the second look at a spectrum was garbage.
#include <cufft.h>

#include <dmem/cuda_check.hpp>
#include <dmem/cufft_check.hpp>
#include <owners.hpp>

namespace exercise {

// `bins` holds the half spectra of `batch` real signals of n points, and must not change even for
// a moment. Writes their inverse transforms to `samples`, not divided by n. Both are packed, in
// device memory, and the data stays there. Waits for the work before the plan is destroyed.
void preview(const cufftComplex* bins, cufftReal* samples, int n, int batch) {
  cufftHandle plan = 0;
  CUFFT_CHECK(cufftPlan1d(&plan, n, CUFFT_C2R, batch));
  const PlanOwner owner(plan);
  CUFFT_CHECK(cufftExecC2R(plan, const_cast<cufftComplex*>(bins), samples));
  CUDA_CHECK(cudaDeviceSynchronize());
}

}  // namespace exercise
