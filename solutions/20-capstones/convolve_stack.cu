// Convolve every channel of a file with one filter, as if everything outside the image were black.
// Lesson: chapters/20-capstones#convolving
//
// The filter is a one-channel TIFF of floats, fw x fh. Its sides may be odd or even, and longer
// than the image's. Its centre is (fw / 2, fh / 2), and its weights are used as they are:
//
//   out(x, y, c) = the sum over i and j of filter(i, j) * in(x - i + fw / 2, y - j + fh / 2, c)
//
// In each channel, the root mean square (RMS) of the error may be 0.01% of that of the result.
// dmem::FftConvolution is what you are learning to write, so it does not count.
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

// Copies between the top left corners, and makes the rest of `to` black. So it pads, and it crops.
__global__ void copy_corner(D_data<float> from, D_data<float> to) {
  const int x = blockIdx.x * blockDim.x + threadIdx.x;
  const int y = blockIdx.y * blockDim.y + threadIdx.y;
  const int c = blockIdx.z;
  if (x >= to.w || y >= to.h) return;
  to.val(x, y, c) = x < from.w && y < from.h ? from.val(x, y, c) : 0;
}

// Fills the whole canvas, with the centre on (0, 0). The top and the left wrap around.
__global__ void place_filter(D_data<float> filter, D_data<float> canvas) {
  const int x = blockIdx.x * blockDim.x + threadIdx.x;
  const int y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x >= canvas.w || y >= canvas.h) return;
  const int i = (x + filter.w / 2) % canvas.w;
  const int j = (y + filter.h / 2) % canvas.h;
  canvas.val(x, y) = i < filter.w && j < filter.h ? filter.val(i, j) : 0;
}

__global__ void multiply(D_data<cufftComplex> spectrum, D_data<cufftComplex> gains, float scale) {
  const int kx = blockIdx.x * blockDim.x + threadIdx.x;
  const int ky = blockIdx.y * blockDim.y + threadIdx.y;
  const int c = blockIdx.z;
  if (kx >= spectrum.w || ky >= spectrum.h) return;
  const cufftComplex product = cuCmulf(spectrum.val(kx, ky, c), gains.val(kx, ky));
  spectrum.val(kx, ky, c) = make_cuComplex(product.x * scale, product.y * scale);
}

// The spectrum of `filter` on a canvas of w x h. It has one channel, which serves all the image's.
D_mem<cufftComplex> spectrum_of(const D_mem<float>& filter, int w, int h) {
  if (filter.d_data.ch != 1) throw std::invalid_argument("the filter must have one channel");
  D_mem<float> placed;
  placed.open_2d(w, h);
  place_filter<<<grid_for(placed), sample_block()>>>(filter.d_data, placed.d_data);
  CUDA_CHECK(cudaGetLastError());
  auto spectrum = dmem::spectrum_for(placed);
  dmem::FftPlan plan(placed, spectrum, dmem::FftAxes::xy, {dmem::FftDirections::forward});
  plan.forward(placed, spectrum);
  return spectrum;  // the plan waits for its work as it is destroyed
}

void convolve_stack(const std::string& in_path, const std::string& filter_path,
                    const std::string& out_path) {
  D_mem<float> image;
  image.imread_converted(in_path);
  D_mem<float> filter;
  filter.imread_converted(filter_path);

  const int w = dmem::fft_fast_size(image.d_data.w + filter.d_data.w - 1);
  const int h = dmem::fft_fast_size(image.d_data.h + filter.d_data.h - 1);
  const auto gains = spectrum_of(filter, w, h);
  D_mem<float> canvas;
  canvas.open_2d(w, h, image.d_data.ch);
  auto spectrum = dmem::spectrum_for(canvas);
  dmem::FftPlan plan(canvas, spectrum);

  copy_corner<<<grid_for(canvas), sample_block()>>>(image.d_data, canvas.d_data);
  CUDA_CHECK(cudaGetLastError());
  plan.forward(canvas, spectrum);
  const float scale = 1.0f / plan.points();
  multiply<<<grid_for(spectrum), sample_block()>>>(spectrum.d_data, gains.d_data, scale);
  CUDA_CHECK(cudaGetLastError());
  plan.inverse_unscaled(spectrum, canvas);
  copy_corner<<<grid_for(image), sample_block()>>>(canvas.d_data, image.d_data);
  CUDA_CHECK(cudaGetLastError());
  image.imwrite(out_path);
}

}  // namespace exercise
