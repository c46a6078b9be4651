// Phase correlation. The normalised cross-power spectrum is weighted with a Gaussian, which damps
// the frequencies that hold only noise and makes the peak a Gaussian too. The logarithm of that
// peak is a parabola, so three samples along each axis give its centre to a fraction of a pixel.
#include <cmath>
#include <dmem/fft_plan.hpp>
#include <dmem/registration.hpp>
#include <dmem/spectrum.hpp>
#include <dmem/statistics.hpp>

#include "../kernel_pieces/operands.hpp"
#include "../kernel_pieces/scratch.hpp"

namespace dmem {
namespace detail {
namespace {

constexpr int registering_threads = 128;
constexpr float peak_sigma = 1.5f;  // in pixels
constexpr float pi = 3.14159265f;

// The x of this thread, in a launch with a row of blocks for each row of the image.
__device__ int own_column(const Tiles& tiles) {
  return tiles.mine().x * registering_threads + threadIdx.x;
}

// The mean is taken away and the edges are faded with a Hann window, so that they do not correlate.
template <typename T>
__global__ void fade_edges(D_data<T> from, const Statistics* of_plane, D_data<float> to,
                           Tiles tiles) {
  const int x = own_column(tiles);
  const int y = tiles.mine().y;
  if (x >= to.w) return;
  const auto hann = [](int i, int n) { return 0.5f - 0.5f * cospif((2 * i + 1.0f) / n); };
  const float centred = to_float(from.val(x, y)) - static_cast<float>(of_plane->mean);
  to.val(x, y) = centred == centred ? centred * hann(x, to.w) * hann(y, to.h) : 0;
}

// The weights add up to about 1 over the whole spectrum, which is then the height of a perfect
// peak.
__global__ void cross_power(D_data<float2> reference, D_data<float2> spectrum, int w, Tiles tiles) {
  const int x = own_column(tiles);
  const int y = tiles.mine().y;
  if (x >= spectrum.w) return;
  const auto phase = [](float2 z) {
    const float length = hypotf(z.x, z.y);
    return length > 0 ? make_float2(z.x / length, z.y / length) : make_float2(0, 0);
  };
  const float2 a = phase(spectrum.val(x, y));
  const float2 b = phase(reference.val(x, y));
  const float u = static_cast<float>(x) / w;
  const float v = static_cast<float>(fft_frequency(y, spectrum.h)) / spectrum.h;
  const float spread = 2 * pi * peak_sigma * peak_sigma;
  const float weight = spread * expf(-pi * spread * (u * u + v * v)) / w / spectrum.h;
  spectrum.val(x, y) =
      make_float2(weight * (a.x * b.x + a.y * b.y), weight * (a.y * b.x - a.x * b.y));
}

// `peak` gets the bits of the highest value, above the number of its pixel.
__global__ void find_peak(D_data<float> correlation, unsigned long long* peak, Tiles tiles) {
  const unsigned x = own_column(tiles);
  const unsigned y = tiles.mine().y;
  if (x >= static_cast<unsigned>(correlation.w) || !(correlation.val(x, y) > 0)) return;
  const unsigned long long mine =
      1ULL * __float_as_uint(correlation.val(x, y)) << 32 | (y * correlation.w + x);
  if (mine > *const_cast<volatile unsigned long long*>(peak)) atomicMax(peak, mine);
}

__global__ void refine_peak(D_data<float> correlation, const unsigned long long* peak,
                            Shift* shift) {
  const int w = correlation.w;
  const int h = correlation.h;
  const int x = static_cast<unsigned>(*peak) % w;
  const int y = static_cast<unsigned>(*peak) / w;
  const auto at = [&](int i, int j) { return correlation.val((x + i + w) % w, (y + j + h) % h); };
  const float top = at(0, 0);
  const auto centre = [&](float before, float after) {
    if (!(before > 0 && after > 0 && before * after < top * top)) return 0.0f;
    return 0.5f * logf(after / before) / logf(top * top / (before * after));
  };
  const float right = centre(at(-1, 0), at(1, 0));
  const float down = centre(at(0, -1), at(0, 1));
  *shift = {fft_frequency(x, w) + static_cast<double>(right),
            fft_frequency(y, h) + static_cast<double>(down),
            top * expf((right * right + down * down) / (2 * peak_sigma * peak_sigma))};
}

}  // namespace
}  // namespace detail

std::vector<Shift> find_shifts(const AnyImage& reference, const AnyImage& images,
                               StreamRef stream) {
  using namespace detail;
  const char* function = "find_shifts";
  require_usable(reference, function);
  require_usable(images, function);
  const int w = images.shape.w;
  const int h = images.shape.h;
  if (!(reference.shape == Shape{w, h, 1})) {
    throw std::invalid_argument("find_shifts: the reference is " + reference.shape.text() +
                                ", and must be one plane of the size of " + images.shape.text());
  }
  require_range(std::min(w, h), 8, INT_MAX, "the shorter side", function);
  require_range(1LL * w * h, 1, INT_MAX, "the number of pixels", function);

  const D_image<float> work(w, h);
  const D_image<float2> reference_spectrum(w / 2 + 1, h), spectrum(w / 2 + 1, h);
  FftPlan<float> plan(work, spectrum);
  const Tiles pixels = tiles_of({w, h, 1}, registering_threads, 1);
  const Tiles bins = tiles_of({w / 2 + 1, h, 1}, registering_threads, 1);
  const Scratch<Statistics> of_plane(1, stream);
  const auto transform = [&](const Planes& plane, const D_image<float2>& to) {
    with_sample_type(plane, [&](auto sample) {
      const auto view = view_as<decltype(sample)>(plane);
      queue_statistics(view, of_plane.get(), stream);
      fade_edges<<<pixels.blocks(), registering_threads, 0, stream>>>(view, of_plane.get(),
                                                                      work.d_data, pixels);
    });
    CUDA_CHECK(cudaGetLastError());
    plan.forward(work, to, stream);
  };

  const Scratch<unsigned long long> peaks(images.shape.ch, stream);
  const Scratch<Shift> shifts(images.shape.ch, stream);
  peaks.set_bytes(0);
  transform(reference, reference_spectrum);
  for (int c = 0; c < images.shape.ch; ++c) {
    transform(images.plane(c), spectrum);
    cross_power<<<bins.blocks(), registering_threads, 0, stream>>>(reference_spectrum.d_data,
                                                                   spectrum.d_data, w, bins);
    plan.inverse_unscaled(spectrum, work, stream);
    find_peak<<<pixels.blocks(), registering_threads, 0, stream>>>(work.d_data, peaks.get() + c,
                                                                   pixels);
    refine_peak<<<1, 1, 0, stream>>>(work.d_data, peaks.get() + c, shifts.get() + c);
    CUDA_CHECK(cudaGetLastError());
  }
  return shifts.download();
}

}  // namespace dmem
