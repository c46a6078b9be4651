// Signals and spectra on the host, and the direct DFT that tests take as the truth.
#pragma once

#include <complex>
#include <cstddef>
#include <img/image.hpp>
#include <type_traits>
#include <vector>

namespace harness {

using Complex = std::complex<long double>;

enum class Precision { half, bfloat16, float32, float64 };

// A half spectrum has n/2+1 bins in its last dimension, as R2C writes it.
enum class Holds { real_samples, complex_samples, spectrum, half_spectrum };

// A batch of equal signals of rank 1 to 3, packed one after another with no padding.
struct Signals {
  Signals() = default;
  Signals(Holds kind, std::vector<int> sizes, int count = 1);  // all zero

  std::size_t points() const;      // the product of n
  std::size_t row_length() const;  // n.back(), or n.back()/2+1 in a half spectrum
  std::size_t length() const;      // the values of one signal

  // `index` counts through one signal: y * row_length() + x at rank 2.
  Complex& at(int signal, std::size_t index) { return values[signal * length() + index]; }
  const Complex& at(int signal, std::size_t index) const {
    return values[signal * length() + index];
  }

  Holds holds = Holds::real_samples;
  std::vector<int> n;  // as a plan is told them: slowest first, and never halved
  int batch = 0;
  std::vector<Complex> values;
};

// Seeded noise between -1 and 1, which `precision` holds without rounding.
Signals real_signals(const std::vector<int>& n, int batch = 1,
                     Precision precision = Precision::float32);
Signals complex_signals(const std::vector<int>& n, int batch = 1,
                        Precision precision = Precision::float32);

// These sum the definition in long double, one axis after another, and like cuFFT they never
// divide. Each value costs n[0] + n[1] + n[2] steps of a few nanoseconds.
Signals forward_dft(const Signals& samples);    // all bins, as C2C gives them
Signals half_spectrum(const Signals& samples);  // as R2C
Signals inverse_dft(const Signals& spectrum);   // as C2C; of a half spectrum, as C2R

Signals scaled(Signals signals, long double factor);

// One real signal of height x width for each channel.
template <typename T>
Signals signals_of(const img::Image<T>& image) {
  Signals signals(Holds::real_samples, {image.height, image.width}, image.channels);
  for (std::size_t i = 0; i < image.samples.size(); ++i) {
    signals.at(static_cast<int>(i % image.channels), i / image.channels) = image.samples[i];
  }
  return signals;
}

namespace detail {

// An element is a float, double, __half or __nv_bfloat16, or a pair of them called x and y.
template <typename T, typename = void>
struct Element {
  using Part = T;
  static constexpr bool is_complex = false;
};
template <typename T>
struct Element<T, std::void_t<decltype(T::y)>> {
  using Part = decltype(T::y);
  static constexpr bool is_complex = true;
};

// The 16-bit types convert to and from float only.
template <typename Part>
using Via = std::conditional_t<sizeof(Part) == 2, float, Part>;

template <typename T>
Precision precision_of() {
  using Part = typename Element<T>::Part;
  if (sizeof(Part) > 2) return sizeof(Part) == 4 ? Precision::float32 : Precision::float64;
  const auto nine_bits = static_cast<float>(static_cast<Part>(257.0f));
  return nine_bits == 257.0f ? Precision::half : Precision::bfloat16;
}

}  // namespace detail

// The values as cufftReal, cufftComplex and the like. A real type drops the imaginary parts.
template <typename T>
std::vector<T> elements(const Signals& signals) {
  using Part = typename detail::Element<T>::Part;
  const auto narrow = [](long double part) {
    return static_cast<Part>(static_cast<detail::Via<Part>>(part));
  };
  std::vector<T> result(signals.values.size());
  for (std::size_t i = 0; i < result.size(); ++i) {
    if constexpr (detail::Element<T>::is_complex) {
      result[i].x = narrow(signals.values[i].real());
      result[i].y = narrow(signals.values[i].imag());
    } else {
      result[i] = narrow(signals.values[i].real());
    }
  }
  return result;
}

// The other way: one cufftReal, cufftComplex or the like as a Complex.
template <typename T>
Complex value_of(const T& element) {
  using Via = detail::Via<typename detail::Element<T>::Part>;
  if constexpr (detail::Element<T>::is_complex) {
    return {static_cast<Via>(element.x), static_cast<Via>(element.y)};
  } else {
    return {static_cast<Via>(element), 0};
  }
}

}  // namespace harness
