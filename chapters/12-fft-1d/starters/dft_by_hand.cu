// Compute a discrete Fourier transform straight from its definition, with no library.
// Lesson: chapters/12-fft-1d#measuring-one-wave
//
// Bin k is the sum, over every j, of sample j turned by the angle -2 pi j k / n. Nothing is divided
// by n. The result must keep float's accuracy when n is in the hundreds.
//
// The threads must share the bins. A long signal must keep at least 400 of them busy, in more than
// one block.
#include <cuComplex.h>

#include <dmem/cuda_check.hpp>

namespace exercise {

constexpr float pi = 3.14159265358979f;

// One thread for each bin.
__global__ void dft_kernel(const cuComplex* samples, cuComplex* bins, int n) {
  const int k = blockIdx.x * blockDim.x + threadIdx.x;
  if (k >= n) return;
  // TODO: turn each sample by its angle, add them all up, and store the sum in bin k.
}

// `samples` and `bins` are two arrays of n in device memory.
void dft(const cuComplex* samples, cuComplex* bins, int n) {
  dft_kernel<<<(n + 127) / 128, 128>>>(samples, bins, n);
  CUDA_CHECK(cudaGetLastError());
}

}  // namespace exercise
