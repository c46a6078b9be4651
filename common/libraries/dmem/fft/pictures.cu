// Spectra as something to look at.
#include <cfloat>

#include "planes.hpp"

namespace dmem::detail {
namespace {

// A full or half spectrum, seen whole and centred.
template <typename Complex>
struct Centred {
  D_data<Complex> spectrum;
  int w;
  int3 by;
  int rank;

  __device__ float log_at(int x, int y, int c) const {
    x = rotated(x, by.x, w);
    y = rotated(y, by.y, spectrum.h);
    c = rotated(c, by.z, spectrum.ch);
    if (x >= spectrum.w) {  // not stored: it is the conjugate of the opposite frequency
      x = w - x;
      if (rank >= 2 && y > 0) y = spectrum.h - y;
      if (rank >= 3 && c > 0) c = spectrum.ch - c;
    }
    const Complex value = spectrum.val(x, y, c);
    if constexpr (FftSample<Complex>::is_double) {
      return static_cast<float>(log1p(hypot(value.x, value.y)));
    } else {
      return log1pf(hypotf(value.x, value.y));
    }
  }
};

template <typename Complex>
__global__ void write_logs(Centred<Complex> centred, D_data<float> logs) {
  for_each_sample(logs, [&](int x, int y, int c) { logs.val(x, y, c) = centred.log_at(x, y, c); });
}

// Floats that are not negative are ordered as their bits are.
template <typename Complex>
__global__ void find_brightest(Centred<Complex> centred, D_data<std::uint8_t> picture, int* bits) {
  float brightest = 0;
  for_each_sample(picture, [&](int x, int y, int c) {
    const float value = centred.log_at(x, y, c);
    if (value > brightest && value <= FLT_MAX) brightest = value;
  });
  if (brightest > 0) atomicMax(bits, __float_as_int(brightest));
}

// Infinity is white. NaN is black, as is the 0 / 0 of a spectrum of zeros.
template <typename Complex>
__global__ void paint(Centred<Complex> centred, D_data<std::uint8_t> picture, const int* bits) {
  for_each_sample(picture, [&](int x, int y, int c) {
    const float share = centred.log_at(x, y, c) / __int_as_float(*bits);
    picture.val(x, y, c) = share > 0 ? static_cast<std::uint8_t>(roundf(fminf(share, 1) * 255)) : 0;
  });
}

void require_spectrum_of(Shape image, const Planes& spectrum, const char* function) {
  const Shape half{image.w / 2 + 1, image.h, image.ch};
  if (spectrum.shape == image || spectrum.shape == half) return;
  throw std::invalid_argument(std::string(function) + ": the spectrum of an image of " +
                              image.text() + " is " + image.text() + " or " + half.text() +
                              ", and this one is " + spectrum.shape.text());
}

template <typename Action>
void with_centred(const Planes& spectrum, Shape image, FftAxes axes, Action action) {
  const int3 by = rotation(image, axes, false);
  if (spectrum.sample_bytes == sizeof(double2)) {
    action(Centred<double2>{view_as<double2>(spectrum), image.w, by, rank_of(axes)});
  } else {
    action(Centred<float2>{view_as<float2>(spectrum), image.w, by, rank_of(axes)});
  }
}

}  // namespace

void log_magnitude(const Planes& spectrum, const Planes& logs, FftAxes axes, StreamRef stream) {
  require_usable(spectrum, "log_magnitude");
  require_usable(logs, "log_magnitude");
  require_spectrum_of(logs.shape, spectrum, "log_magnitude");
  require_apart(spectrum, logs, "log_magnitude");
  with_centred(spectrum, logs.shape, axes, [&](auto centred) {
    write_logs<<<sample_grid(logs.shape), sample_block(), 0, stream>>>(centred,
                                                                       view_as<float>(logs));
    CUDA_CHECK(cudaGetLastError());
  });
}

D_mem<std::uint8_t> spectrum_picture(const Planes& spectrum, int w, FftAxes axes) {
  require_usable(spectrum, "spectrum_picture");
  const Shape shape{w, spectrum.shape.h, spectrum.shape.ch};
  require_spectrum_of(shape, spectrum, "spectrum_picture");
  D_mem<std::uint8_t> picture;
  picture.open_2d(shape.w, shape.h, shape.ch);
  int* bits = nullptr;
  CUDA_CHECK(cudaMalloc(&bits, sizeof *bits));
  const std::unique_ptr<void, cudaError_t (*)(void*)> owner(bits, cudaFree);
  CUDA_CHECK(cudaDeviceSynchronize());  // the spectrum may come from any stream
  CUDA_CHECK(cudaMemset(bits, 0, sizeof *bits));
  with_centred(spectrum, shape, axes, [&](auto centred) {
    find_brightest<<<sample_grid(shape), sample_block()>>>(centred, picture.d_data, bits);
    CUDA_CHECK(cudaGetLastError());
    paint<<<sample_grid(shape), sample_block()>>>(centred, picture.d_data, bits);
    CUDA_CHECK(cudaGetLastError());
  });
  picture.d2h();
  return picture;
}

}  // namespace dmem::detail
