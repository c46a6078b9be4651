// Undo a known blur in every channel of a file, with a Wiener filter.
// Lesson: chapters/20-capstones#undoing-a-blur
//
// The point spread function (PSF) is a small one-channel TIFF, of 16-bit or float samples, with its
// centre at (w / 2, h / 2). It may have any brightness: scale it so that it adds up to 1. With H
// for its spectrum, multiply each bin of the image by
//
//   conj(H) / (|H|^2 + noise_ratio)
//
// The scene goes on beyond the image, and may be bright at the edges, so pad without a jump there.
//
// The tests blur a scene, and measure the root mean square (RMS) of the error that this makes. In
// each channel you may leave 25% of it, or 75% when there is noise or the edges are bright.
//
// The input is a TIFF of 16-bit or float samples, of any size and with any number of channels. The
// output is a TIFF of floats, of the same shape and in the same units. Do the work on the device,
// with FftPlan and your own kernels: make no more plans for seven channels than for two, and
// download no image but the one that imwrite fetches.
//
// The threads must share the work. None may take a whole row, a whole column or its whole block's
// part, and a large input must keep at least 400 of them busy, in more than one block.
#include <dmem/dmem.hpp>
#include <stdexcept>
#include <string>

#include "each_sample.hpp"

namespace exercise {

using dmem::D_data;
using dmem::D_mem;

// How much of the opposite edge belongs at index i: none within the image's n samples, and then
// more and more, in an S-curve, until the canvas wraps around.
__device__ float share_of_opposite(int i, int n, int canvas_n) {
  if (i < n) return 0;
  const float t = (i - n + 1.0f) / (canvas_n - n + 1);
  return t * t * (3 - 2 * t);
}

__device__ float mix(float a, float b, float share_of_b) { return a + (b - a) * share_of_b; }

// The image goes in the top left corner. The rest fades from each edge into the opposite one.
__global__ void pad_smoothly(D_data<float> image, D_data<float> canvas) {
  const int x = blockIdx.x * blockDim.x + threadIdx.x;
  const int y = blockIdx.y * blockDim.y + threadIdx.y;
  const int c = blockIdx.z;
  if (x >= canvas.w || y >= canvas.h) return;
  const int near_x = min(x, image.w - 1);
  const int near_y = min(y, image.h - 1);
  const float across = share_of_opposite(x, image.w, canvas.w);
  const float down = share_of_opposite(y, image.h, canvas.h);
  const float near_row = mix(image.val(near_x, near_y, c), image.val(0, near_y, c), across);
  const float top_row = mix(image.val(near_x, 0, c), image.val(0, 0, c), across);
  canvas.val(x, y, c) = mix(near_row, top_row, down);
}

// Fills the whole canvas, with the centre on (0, 0). The top and the left wrap around.
__global__ void place_psf(D_data<float> psf, D_data<float> canvas) {
  const int x = blockIdx.x * blockDim.x + threadIdx.x;
  const int y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x >= canvas.w || y >= canvas.h) return;
  const int i = (x + psf.w / 2) % canvas.w;
  const int j = (y + psf.h / 2) % canvas.h;
  canvas.val(x, y) = i < psf.w && j < psf.h ? psf.val(i, j) : 0;
}

__global__ void wiener(D_data<cufftComplex> spectrum, D_data<cufftComplex> blur, float noise_ratio,
                       float scale) {
  const int kx = blockIdx.x * blockDim.x + threadIdx.x;
  const int ky = blockIdx.y * blockDim.y + threadIdx.y;
  const int c = blockIdx.z;
  if (kx >= spectrum.w || ky >= spectrum.h) return;
  const float total = blur.val(0, 0).x;  // bin (0, 0) is the sum of the PSF
  const cufftComplex h = make_cuComplex(blur.val(kx, ky).x / total, blur.val(kx, ky).y / total);
  const float factor = scale / (h.x * h.x + h.y * h.y + noise_ratio);
  const cufftComplex product = cuCmulf(spectrum.val(kx, ky, c), cuConjf(h));
  spectrum.val(kx, ky, c) = make_cuComplex(product.x * factor, product.y * factor);
}

__global__ void crop(D_data<float> canvas, D_data<float> image) {
  const int x = blockIdx.x * blockDim.x + threadIdx.x;
  const int y = blockIdx.y * blockDim.y + threadIdx.y;
  const int c = blockIdx.z;
  if (x < image.w && y < image.h) image.val(x, y, c) = canvas.val(x, y, c);
}

// The spectrum of `psf` on a canvas of w x h. It has one channel, which serves all the image's.
D_mem<cufftComplex> spectrum_of(const D_mem<float>& psf, int w, int h) {
  if (psf.d_data.ch != 1) throw std::invalid_argument("the PSF must have one channel");
  D_mem<float> placed;
  placed.open_2d(w, h);
  place_psf<<<grid_for(placed), sample_block()>>>(psf.d_data, placed.d_data);
  CUDA_CHECK(cudaGetLastError());
  auto spectrum = dmem::spectrum_for(placed);
  dmem::FftPlan plan(placed, spectrum, dmem::FftAxes::xy, {dmem::FftDirections::forward});
  plan.forward(placed, spectrum);
  return spectrum;  // the plan waits for its work as it is destroyed
}

void deblur_stack(const std::string& in_path, const std::string& psf_path,
                  const std::string& out_path, float noise_ratio) {
  D_mem<float> image;
  image.imread_converted(in_path);
  D_mem<float> psf;
  psf.imread_converted(psf_path);

  // Undoing a blur reaches further than the blur did, so the margin is wider than the PSF.
  const int w = dmem::fft_fast_size(image.d_data.w + 3 * psf.d_data.w);
  const int h = dmem::fft_fast_size(image.d_data.h + 3 * psf.d_data.h);
  const auto blur = spectrum_of(psf, w, h);
  D_mem<float> canvas;
  canvas.open_2d(w, h, image.d_data.ch);
  auto spectrum = dmem::spectrum_for(canvas);
  dmem::FftPlan plan(canvas, spectrum);

  pad_smoothly<<<grid_for(canvas), sample_block()>>>(image.d_data, canvas.d_data);
  CUDA_CHECK(cudaGetLastError());
  plan.forward(canvas, spectrum);
  const float scale = 1.0f / plan.points();
  wiener<<<grid_for(spectrum), sample_block()>>>(spectrum.d_data, blur.d_data, noise_ratio, scale);
  CUDA_CHECK(cudaGetLastError());
  plan.inverse_unscaled(spectrum, canvas);
  crop<<<grid_for(image), sample_block()>>>(canvas.d_data, image.d_data);
  CUDA_CHECK(cudaGetLastError());
  image.imwrite(out_path);
}

}  // namespace exercise
