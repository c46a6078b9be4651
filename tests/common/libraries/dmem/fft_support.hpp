// What the tests of dmem's FFT share. The truth is the harness's direct DFT.
#pragma once

#include <algorithm>
#include <harness/signals.hpp>
#include <limits>

#include "support.hpp"

using dmem::ComplexOf;
using dmem::D_data;
using dmem::FftAxes;
using dmem::FftPlan;
using harness::Signals;

struct Size {
  int w;
  int h;
  int ch;
};

template <typename Action>
void for_fft_types(Action action) {
  const auto with = [&](auto sample, const char* name) {
    INFO(name);
    action(sample);
  };
  with(float{}, "float");
  with(double{}, "double");
  with(cufftComplex{}, "cufftComplex");
  with(cufftDoubleComplex{}, "cufftDoubleComplex");
}

// Multiples of 1/1024 between -1 and 1, which a float holds exactly.
template <typename T>
Signals noise(const std::vector<int>& n, int batch, unsigned seed = 1) {
  constexpr bool is_real = std::is_floating_point_v<T>;
  Signals signals(is_real ? harness::Holds::real_samples : harness::Holds::complex_samples, n,
                  batch);
  std::mt19937 random(seed);
  const auto part = [&] { return static_cast<long double>(random() % 2049) / 1024 - 1; };
  for (auto& value : signals.values) value = {part(), is_real ? 0 : part()};
  return signals;
}

// The signals that an image is, in the order of its samples on the host.
template <typename T>
Signals noise(Size size, FftAxes axes = FftAxes::xy, unsigned seed = 1) {
  if (axes == FftAxes::x) return noise<T>(std::vector{size.w}, size.h * size.ch, seed);
  if (axes == FftAxes::xy) return noise<T>(std::vector{size.h, size.w}, size.ch, seed);
  return noise<T>(std::vector{size.ch, size.h, size.w}, 1, seed);
}

inline Signals spectrum_of(const Signals& signals) {
  return signals.holds == harness::Holds::real_samples ? half_spectrum(signals)
                                                       : forward_dft(signals);
}

template <typename T>
D_mem<T> blank(Size size) {
  D_mem<T> image;
  image.open_2d(size.w, size.h, size.ch);
  return image;
}

// Waits until they have arrived, so that any stream may use them.
template <typename T>
void put(const std::vector<T>& samples, const D_data<T>& image) {
  const std::size_t row_bytes = sizeof(T) * image.w;
  CUDA_CHECK(cudaMemcpy2D(image.ptr, image.pitch, samples.data(), row_bytes, row_bytes,
                          samples.size() / image.w, cudaMemcpyHostToDevice));
  CUDA_CHECK(cudaStreamSynchronize(nullptr));
}

template <typename T>
D_mem<T> image_of(const Signals& signals, Size size) {
  D_mem<T> image = blank<T>(size);
  put(harness::elements<T>(signals), image.d_data);
  return image;
}

template <typename T>
std::vector<T> samples_in(const D_data<T>& image) {
  const Bytes bytes = device_bytes(image);
  std::vector<T> samples(bytes.size() / sizeof(T));
  std::memcpy(samples.data(), bytes.data(), bytes.size());
  return samples;
}

// Errors grow with the logarithm of the size, and are measured against the largest value.
template <typename T>
void check_near(const std::vector<T>& actual, const Signals& expected) {
  using Real = typename dmem::detail::FftSample<T>::Real;
  REQUIRE(actual.size() == expected.values.size());
  long double peak = 0;
  for (const auto& value : expected.values) peak = std::max(peak, std::abs(value));
  const long double tolerance =
      4 * std::numeric_limits<Real>::epsilon() * (std::log2(expected.points()) + 2) * peak;
  for (std::size_t i = 0; i < actual.size(); ++i) {
    if (std::abs(harness::value_of(actual[i]) - expected.values[i]) <= tolerance) continue;
    FAIL_CHECK("value " << i << " is " << harness::value_of(actual[i]) << " and should be "
                        << expected.values[i] << " within " << tolerance);
    return;
  }
}

template <typename T>
void check_near(const D_data<T>& actual, const Signals& expected) {
  check_near(samples_in(actual), expected);
}

// One that the default stream does not wait for.
inline auto new_stream() {
  cudaStream_t stream = nullptr;
  CUDA_CHECK(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking));
  return std::unique_ptr<std::remove_pointer_t<cudaStream_t>, cudaError_t (*)(cudaStream_t)>(
      stream, cudaStreamDestroy);
}
