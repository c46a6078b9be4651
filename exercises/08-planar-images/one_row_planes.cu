// A spectrometer records ch spectra of w floats each: a planar image that is one row high.
// Lesson: chapters/08-planar-images#the-usual-mistakes
//
// upload_spectra and subtract_dark must accept any view with h = 1, whoever allocated it.
//
// The threads must go on sharing the work, as they do now.
//
// TODO: each of the three host functions has a mistake. To mend the last, change its kernel too.
#include <cstddef>
#include <dmem/cuda_check.hpp>
#include <dmem/d_data.hpp>

namespace exercise {

using Spectra = dmem::D_data<float>;

// The caller frees ptr.
Spectra open_spectra(int w, int ch) {
  Spectra spectra;
  spectra.w = w;
  spectra.h = 1;
  spectra.ch = ch;
  CUDA_CHECK(cudaMalloc(&spectra.ptr, sizeof(float) * w * ch));
  return spectra;
}

// `host` holds the spectra end to end.
void upload_spectra(const float* host, Spectra spectra) {
  const std::size_t row_bytes = sizeof(float) * spectra.w;
  CUDA_CHECK(cudaMemcpy(spectra.ptr, host, row_bytes * spectra.ch, cudaMemcpyHostToDevice));
}

__global__ void subtract_channel_0(const Spectra* spectra) {
  const int x = blockIdx.x * blockDim.x + threadIdx.x;
  if (x >= spectra->w) return;
  for (int c = 1; c < spectra->ch; ++c) spectra->val(x, 0, c) -= spectra->val(x, 0, 0);
}

// Channel 0 was recorded with the shutter closed. Takes it away from each of the others.
void subtract_dark(Spectra spectra) {
  const int block = 128;
  const int grid = (spectra.w + block - 1) / block;
  subtract_channel_0<<<grid, block>>>(&spectra);
  CUDA_CHECK(cudaGetLastError());
}

}  // namespace exercise
