// Phase correlation, with three changes that noisy and blurred pictures need.
//
// Each frequency is weighted with the root of its strength and with a Gaussian, so that those which
// hold only noise count for little. The peak is then close to a Gaussian, whose logarithm is a
// parabola, so three samples along each axis give its centre to a fraction of a pixel. And the
// window that fades the edges would pull the answer towards 0, so the search is repeated with a
// window over just the part that the two pictures have in common.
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
constexpr int passes = 3;
constexpr float pi = 3.14159265f;

// The x of this thread, in a launch with a row of blocks for each row of the image.
__device__ int own_column(const Tiles& tiles) {
  return tiles.mine().x * registering_threads + threadIdx.x;
}

// The mean is taken away and the edges are faded with a Hann window, so that they do not correlate.
// `direction` is 1 for the picture that has moved by `shift`, and -1 for the reference.
template <typename T>
__global__ void fade_edges(D_data<T> from, const Statistics* of_plane, const Shift* shift,
                           float direction, D_data<float> to, Tiles tiles) {
  const int x = own_column(tiles);
  const int y = tiles.mine().y;
  if (x >= to.w) return;
  const auto hann = [&](int i, int n, float moved) {
    const float t = (i + 0.5f - fmaxf(direction * moved, 0)) / (n - fabsf(moved));
    return t > 0 && t < 1 ? 0.5f - 0.5f * cospif(2 * t) : 0;
  };
  const float centred = to_float(from.val(x, y)) - static_cast<float>(of_plane->mean);
  to.val(x, y) =
      centred == centred ? centred * hann(x, to.w, shift->x) * hann(y, to.h, shift->y) : 0;
}

// The sum of `weights` is the height that a perfect peak would have.
__global__ void cross_power(D_data<float2> reference, D_data<float2> spectrum, int w,
                            D_data<float> weights, Tiles tiles) {
  const int x = own_column(tiles);
  const int y = tiles.mine().y;
  if (x >= spectrum.w) return;
  const auto with_root_length = [](float2 z) {
    const float root = sqrtf(hypotf(z.x, z.y));
    return root > 0 ? make_float2(z.x / root, z.y / root) : make_float2(0, 0);
  };
  const float2 a = with_root_length(spectrum.val(x, y));
  const float2 b = with_root_length(reference.val(x, y));
  const float u = static_cast<float>(x) / w;
  const float v = static_cast<float>(fft_frequency(y, spectrum.h)) / spectrum.h;
  const float bell = expf(-2 * pi * pi * peak_sigma * peak_sigma * (u * u + v * v));
  const float2 product =
      make_float2(bell * (a.x * b.x + a.y * b.y), bell * (a.y * b.x - a.x * b.y));
  spectrum.val(x, y) = product;
  weights.val(x, y) =
      hypotf(product.x, product.y) * (x == 0 || 2 * x == w ? 1 : 2);  // a half spectrum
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
                            const Statistics* of_weights, Shift* shift) {
  const int w = correlation.w;
  const int h = correlation.h;
  const int x = static_cast<unsigned>(*peak) % w;
  const int y = static_cast<unsigned>(*peak) / w;
  const auto at = [&](int i, int j) { return correlation.val((x + i + w) % w, (y + j + h) % h); };
  const float top = at(0, 0);
  float height = top;
  const auto centre = [&](float before, float after) {
    if (!(before > 0 && after > 0 && before + after < 2 * top)) return 0.0f;
    const float slope = logf(after / before);
    const float offset = 0.5f * slope / (logf(top / before) + logf(top / after));
    height *= expf(0.25f * slope * offset);
    return offset;
  };
  const double right = centre(at(-1, 0), at(1, 0));
  const double down = centre(at(0, -1), at(0, 1));
  *shift = {fft_frequency(x, w) + right, fft_frequency(y, h) + down,
            top > 0 ? height / (of_weights->mean * of_weights->count) : 0};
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
  const D_data<float> weights = work.window(0, 0, w / 2 + 1, h);
  const Scratch<Statistics> of_reference(1, stream), of_plane(1, stream), of_weights(1, stream);
  const Scratch<unsigned long long> peak(1, stream);
  const Scratch<Shift> shifts(images.shape.ch, stream);
  shifts.set_bytes(0);
  queue_statistics(reference, of_reference.get(), stream);

  for (int c = 0; c < images.shape.ch; ++c) {
    Shift* shift = shifts.get() + c;
    const auto transform = [&](const Planes& plane, const Statistics* known, float direction,
                               const D_image<float2>& to) {
      with_sample_type(plane, [&](auto sample) {
        fade_edges<<<pixels.blocks(), registering_threads, 0, stream>>>(
            view_as<decltype(sample)>(plane), known, shift, direction, work.d_data, pixels);
      });
      plan.forward(work, to, stream);
    };
    with_sample_type(images, [&](auto sample) {
      queue_statistics(view_as<decltype(sample)>(images.plane(c)), of_plane.get(), stream);
    });
    for (int pass = 0; pass < passes; ++pass) {
      transform(reference, of_reference.get(), -1, reference_spectrum);
      transform(images.plane(c), of_plane.get(), 1, spectrum);
      cross_power<<<bins.blocks(), registering_threads, 0, stream>>>(
          reference_spectrum.d_data, spectrum.d_data, w, weights, bins);
      queue_statistics(weights, of_weights.get(), stream);
      plan.inverse_unscaled(spectrum, work, stream);
      peak.set_bytes(0);
      find_peak<<<pixels.blocks(), registering_threads, 0, stream>>>(work.d_data, peak.get(),
                                                                     pixels);
      refine_peak<<<1, 1, 0, stream>>>(work.d_data, peak.get(), of_weights.get(), shift);
      CUDA_CHECK(cudaGetLastError());
    }
  }
  return shifts.download();
}

}  // namespace dmem
