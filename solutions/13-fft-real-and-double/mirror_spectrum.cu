// Rebuild whole spectra from the halves that R2C gives.
// Lesson: chapters/13-fft-real-and-double#half-is-enough
//
// The threads must share the work. None may take a whole row, a whole column or its whole block's
// part, and a large input must keep at least 400 of them busy, in more than one block.
#include <cufft.h>

#include <dmem/cuda_check.hpp>

namespace exercise {

// One thread for each bin of `full`.
__global__ void mirror_kernel(const cufftComplex* half, cufftComplex* full, int n,
                              std::size_t count) {
  const std::size_t i = std::size_t{blockIdx.x} * blockDim.x + threadIdx.x;
  if (i >= count) return;
  const int k = i % n;
  const int stored = n / 2 + 1;
  const cufftComplex* bins = half + i / n * stored;
  full[i] = k < stored ? bins[k] : cuConjf(bins[n - k]);
}

// `half` holds the half spectra of `batch` real signals of n points. Writes all n bins of each to
// `full`, as a C2C transform would have. Both are packed, in device memory.
void mirror_spectrum(const cufftComplex* half, cufftComplex* full, int n, int batch) {
  const std::size_t count = static_cast<std::size_t>(n) * batch;
  mirror_kernel<<<(count + 255) / 256, 256>>>(half, full, n, count);
  CUDA_CHECK(cudaGetLastError());
}

}  // namespace exercise
