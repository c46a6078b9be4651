// blur IN OUT SPECTRUM.png: a Gaussian blur of every channel, by FFT.
#include <dmem/dmem.hpp>

__global__ void damp(dmem::D_data<cufftComplex> spectrum, int image_w, float sigma) {
  const int x = blockIdx.x * blockDim.x + threadIdx.x;
  if (x >= spectrum.w) return;
  const float u = static_cast<float>(x) / image_w;
  const float v = static_cast<float>(dmem::fft_frequency(blockIdx.y, spectrum.h)) / spectrum.h;
  const float gain = expf(-19.739209f * sigma * sigma * (u * u + v * v));  // 2 pi^2
  cufftComplex& bin = spectrum.val(x, blockIdx.y, blockIdx.z);
  bin = make_cuComplex(bin.x * gain, bin.y * gain);
}

int main(int, char** argv) {
  dmem::D_mem<float> image;
  image.imread_converted(argv[1]);
  auto spectrum = dmem::spectrum_for(image);  // (w / 2 + 1) x h x ch, of cufftComplex
  dmem::FftPlan plan(image, spectrum);

  plan.forward(image, spectrum);
  dmem::spectrum_picture(spectrum, image.d_data.w).imwrite(argv[3]);
  const auto bins = spectrum.d_data;
  damp<<<dim3((bins.w + 127) / 128, bins.h, bins.ch), 128>>>(bins, image.d_data.w, 3);
  CUDA_CHECK(cudaGetLastError());
  plan.inverse(spectrum, image);
  image.imwrite(argv[2]);
}
