// Find the periodic noise in each channel of a file, and cut it out of the spectrum.
// Lesson: chapters/20-capstones#removing-stripes
//
// Each channel has up to two waves of its own on top of the scene, in any direction. In the
// spectrum, they lie at least 12 bins from (0, 0) and 8 from each other. A wave's strongest bin is
// over 4 times as strong as any on the square ring 4 bins away from it. Within 8 bins of (0, 0),
// in any direction, the scene may have slow waves of its own that stand out as much. Those must
// stay. Further out it has none.
//
// Errors are measured as a root mean square (RMS), in each channel. You may leave 25% of the error
// that the waves make, or 50% when they do not fit a whole number of times into the image. A
// channel with only its scene may change by 5% of its standard deviation.
//
// The input is a TIFF of 16-bit or float samples, of any size and with any number of channels. The
// output is a TIFF of floats, of the same shape and in the same units. Do the work on the device,
// with FftPlan and your own kernels: make no more plans for seven channels than for two, and
// download no image but the one that imwrite fetches.
//
// The threads must share the work. None may take a whole row, a whole column or its whole block's
// part, and a large input must keep at least 400 of them busy, in more than one block.
#include <cstdint>
#include <dmem/dmem.hpp>
#include <string>

#include "each_sample.hpp"

namespace exercise {

using dmem::D_data;
using dmem::D_mem;

constexpr int scene_radius = 8;  // the bins this near to (0, 0) are never taken for spikes
constexpr int ring_radius = 4;
constexpr float spike_ratio = 3;
constexpr int notch_radius = 2;

__device__ int wrap(int i, int n) { return (i % n + n) % n; }

// Any bin of the whole spectrum of an image w wide, or its twin if only that is stored.
template <typename T>
__device__ T bin_or_twin(const D_data<T>& half, int w, int kx, int ky, int c) {
  kx = wrap(kx, w);
  return kx < half.w ? half.val(kx, wrap(ky, half.h), c) : half.val(w - kx, wrap(-ky, half.h), c);
}

// A spike towers over the whole ring around it. The ray of a straight edge does not, for it runs
// through the ring.
__global__ void find_spikes(D_data<cufftComplex> spectrum, int w, D_data<std::uint8_t> is_spike) {
  const int kx = blockIdx.x * blockDim.x + threadIdx.x;
  const int ky = blockIdx.y * blockDim.y + threadIdx.y;
  const int c = blockIdx.z;
  if (kx >= spectrum.w || ky >= spectrum.h) return;
  const auto strength = [&](int i, int j) {
    return cuCabsf(bin_or_twin(spectrum, w, kx + i, ky + j, c));
  };
  float around = 0;
  for (int i = -ring_radius; i <= ring_radius; ++i) {
    around = fmaxf(around, fmaxf(strength(i, -ring_radius), strength(i, ring_radius)));
    around = fmaxf(around, fmaxf(strength(-ring_radius, i), strength(ring_radius, i)));
  }
  const bool is_scene = hypotf(kx, dmem::fft_frequency(ky, spectrum.h)) <= scene_radius;
  is_spike.val(kx, ky, c) = !is_scene && strength(0, 0) > spike_ratio * around;
}

// Each bin looks for a spike nearby, so no thread writes to another's bin.
__global__ void notch(D_data<cufftComplex> spectrum, int w, D_data<std::uint8_t> is_spike,
                      float scale) {
  const int kx = blockIdx.x * blockDim.x + threadIdx.x;
  const int ky = blockIdx.y * blockDim.y + threadIdx.y;
  const int c = blockIdx.z;
  if (kx >= spectrum.w || ky >= spectrum.h) return;
  float gain = scale;
  for (int j = -notch_radius; j <= notch_radius; ++j) {
    for (int i = -notch_radius; i <= notch_radius; ++i) {
      if (bin_or_twin(is_spike, w, kx + i, ky + j, c)) gain = 0;
    }
  }
  cufftComplex& bin = spectrum.val(kx, ky, c);
  bin = make_cuComplex(bin.x * gain, bin.y * gain);
}

void remove_stripes(const std::string& in_path, const std::string& out_path) {
  D_mem<float> image;
  image.imread_converted(in_path);
  auto spectrum = dmem::spectrum_for(image);
  D_mem<std::uint8_t> is_spike;
  is_spike.open_2d(spectrum.d_data.w, spectrum.d_data.h, spectrum.d_data.ch);
  dmem::FftPlan plan(image, spectrum);

  const int w = image.d_data.w;
  plan.forward(image, spectrum);
  find_spikes<<<grid_for(spectrum), sample_block()>>>(spectrum.d_data, w, is_spike.d_data);
  CUDA_CHECK(cudaGetLastError());
  const float scale = 1.0f / plan.points();
  notch<<<grid_for(spectrum), sample_block()>>>(spectrum.d_data, w, is_spike.d_data, scale);
  CUDA_CHECK(cudaGetLastError());
  plan.inverse_unscaled(spectrum, image);
  image.imwrite(out_path);
}

}  // namespace exercise
