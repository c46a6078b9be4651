// Find how far each channel of a file lies from channel 0, by phase correlation, and move it back.
// Lesson: chapters/20-capstones#lining-up-channels
//
// Return one Shift for each channel, exact to the pixel, beginning with {0, 0}. Write
//
//   out(x, y, c) = in(x + dx, y + dy, c), or 0 where that lies outside the image
//
// The channels show one scene, through frames that are up to a sixth of a side apart in any
// direction. Each has its own brightness and noise. The lighting may be very uneven, and does not
// move with the scene. The scene may be soft, so that the frame's edges are the sharpest thing in
// it. It may also be one bead on black, with no noise, so that some bins are exactly 0. Light may
// leak in at any edge. To find the peaks, you may download a few numbers for each row, column or
// block.
//
// The input is a TIFF of 16-bit or float samples, of any size and with any number of channels. The
// output is a TIFF of floats, of the same shape and in the same units. Do the work on the device,
// with FftPlan and your own kernels: make no more plans for seven channels than for two, and
// download no image but the one that imwrite fetches.
//
// The threads must share the work. None may take a whole row, a whole column or its whole block's
// part, and a large input must keep at least 400 of them busy, in more than one block.
// Only the search for the peaks may give a thread a row or a column.
#include <algorithm>
#include <dmem/dmem.hpp>
#include <string>
#include <vector>

#include "each_sample.hpp"
#include "shift.hpp"

namespace exercise {

using dmem::D_data;
using dmem::D_mem;

// The Hann window: 1 in the middle of n samples, and falling smoothly to 0 at both ends.
__device__ float hann(int i, int n) {
  const float sine = sinpif((i + 0.5f) / n);
  return sine * sine;
}

__global__ void fade_edges(D_data<float> image, D_data<float> faded) {
  const int x = blockIdx.x * blockDim.x + threadIdx.x;
  const int y = blockIdx.y * blockDim.y + threadIdx.y;
  const int c = blockIdx.z;
  if (x >= image.w || y >= image.h) return;
  faded.val(x, y, c) = image.val(x, y, c) * hann(x, image.w) * hann(y, image.h);
}

// A thread takes one bin of every channel, so it has read channel 0's before that is overwritten.
__global__ void compare_phases(D_data<cufftComplex> spectrum) {
  const int kx = blockIdx.x * blockDim.x + threadIdx.x;
  const int ky = blockIdx.y * blockDim.y + threadIdx.y;
  if (kx >= spectrum.w || ky >= spectrum.h) return;
  const cufftComplex reference = spectrum.val(kx, ky, 0);
  for (int c = 0; c < spectrum.ch; ++c) {
    const cufftComplex product = cuCmulf(spectrum.val(kx, ky, c), cuConjf(reference));
    const float magnitude = fmaxf(cuCabsf(product), 1e-30f);  // an empty bin stays 0
    spectrum.val(kx, ky, c) = make_cuComplex(product.x / magnitude, product.y / magnitude);
  }
}

// A thread walks down one column, so that a warp reads neighbouring samples.
__global__ void find_column_peaks(D_data<float> image, D_data<float> heights, D_data<int> rows) {
  const int x = blockIdx.x * blockDim.x + threadIdx.x;
  const int c = blockIdx.y;
  if (x >= image.w) return;
  float height = image.val(x, 0, c);
  int row = 0;
  for (int y = 1; y < image.h; ++y) {
    if (image.val(x, y, c) > height) {
      height = image.val(x, y, c);
      row = y;
    }
  }
  heights.val(x, 0, c) = height;
  rows.val(x, 0, c) = row;
}

__global__ void move_back(D_data<float> image, D_data<float> moved, int c, Shift shift) {
  const int x = blockIdx.x * blockDim.x + threadIdx.x;
  const int y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x >= image.w || y >= image.h) return;
  const int from_x = x + shift.dx;
  const int from_y = y + shift.dy;
  const bool is_inside = from_x >= 0 && from_x < image.w && from_y >= 0 && from_y < image.h;
  moved.val(x, y, c) = is_inside ? image.val(from_x, from_y, c) : 0;
}

// Where each channel of a correlation is highest.
std::vector<Shift> peaks_of(const D_data<float>& correlation) {
  const int w = correlation.w;
  D_mem<float> heights;
  heights.open_1d(w, correlation.ch);
  D_mem<int> rows;
  rows.open_1d(w, correlation.ch);
  const dim3 grid((w + 127) / 128, correlation.ch);
  find_column_peaks<<<grid, 128>>>(correlation, heights.d_data, rows.d_data);
  CUDA_CHECK(cudaGetLastError());
  heights.d2h();
  rows.d2h();

  std::vector<Shift> shifts(correlation.ch);
  for (int c = 0; c < correlation.ch; ++c) {
    const float* first = &heights.h_data.val(0, 0, c);
    const int x = static_cast<int>(std::max_element(first, first + w) - first);
    const int y = rows.h_data.val(x, 0, c);
    shifts[c] = {dmem::fft_frequency(x, w), dmem::fft_frequency(y, correlation.h)};
  }
  return shifts;
}

std::vector<Shift> align_channels(const std::string& in_path, const std::string& out_path) {
  D_mem<float> image;
  image.imread_converted(in_path);
  D_mem<float> work;  // the faded image, then the correlation, then the result
  work.open_2d(image.d_data.w, image.d_data.h, image.d_data.ch);
  auto spectrum = dmem::spectrum_for(work);
  dmem::FftPlan plan(work, spectrum);

  fade_edges<<<grid_for(image), sample_block()>>>(image.d_data, work.d_data);
  CUDA_CHECK(cudaGetLastError());
  plan.forward(work, spectrum);
  const dim3 bins = grid_for(spectrum);
  compare_phases<<<dim3(bins.x, bins.y), sample_block()>>>(spectrum.d_data);
  CUDA_CHECK(cudaGetLastError());
  plan.inverse_unscaled(spectrum, work);  // scaling would move no peak
  std::vector<Shift> shifts = peaks_of(work.d_data);

  const dim3 pixels = grid_for(image);
  for (int c = 0; c < image.d_data.ch; ++c) {
    move_back<<<dim3(pixels.x, pixels.y), sample_block()>>>(image.d_data, work.d_data, c,
                                                            shifts[c]);
    CUDA_CHECK(cudaGetLastError());
  }
  work.h_data.info = image.h_data.info;  // such as the size of a pixel
  work.imwrite(out_path);
  return shifts;
}

}  // namespace exercise
