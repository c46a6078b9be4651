// The DFT as its definition has it. Nothing here is fast, and so nothing is shared with an FFT.
#include <harness/signals.hpp>

#include <algorithm>
#include <cmath>
#include <stdexcept>
#include <utility>

#include "mismatch.hpp"

namespace harness {
namespace {

// e^(sign 2 pi i t / n) for each whole t below n. Larger angles repeat these, and lose no digits.
std::vector<Complex> twiddles(std::size_t n, int sign) {
  const long double turn = 2 * std::acos(-1.0L);
  std::vector<Complex> table(n);
  for (std::size_t t = 0; t < n; ++t) table[t] = std::polar(1.0L, sign * turn * t / n);
  return table;
}

// Transforms every line of n values that are `step` apart.
void transform_axis(std::vector<Complex>& values, std::size_t n, std::size_t step, int sign) {
  const std::vector<Complex> table = twiddles(n, sign);
  std::vector<Complex> line(n);
  for (std::size_t number = 0; number < values.size() / n; ++number) {
    Complex* first = &values[number / step * step * n + number % step];
    for (std::size_t j = 0; j < n; ++j) line[j] = first[j * step];
    for (std::size_t k = 0; k < n; ++k) {
      long double real = 0;
      long double imag = 0;
      std::size_t t = 0;  // j * k % n
      for (const Complex& sample : line) {
        real += sample.real() * table[t].real() - sample.imag() * table[t].imag();
        imag += sample.real() * table[t].imag() + sample.imag() * table[t].real();
        t += k;
        if (t >= n) t -= n;
      }
      first[k * step] = {real, imag};
    }
  }
}

void transform_all_but_last_axis(Signals& signals, int sign) {
  std::size_t step = signals.row_length();
  for (std::size_t axis = signals.n.size() - 1; axis-- > 0;) {
    transform_axis(signals.values, signals.n[axis], step, sign);
    step *= signals.n[axis];
  }
}

Signals transformed(Signals signals, int sign, Holds result) {
  if (signals.holds == Holds::half_spectrum) {
    throw std::invalid_argument("a half spectrum can only be given to inverse_dft");
  }
  transform_axis(signals.values, signals.row_length(), 1, sign);
  transform_all_but_last_axis(signals, sign);
  signals.holds = result;
  return signals;
}

}  // namespace

Signals::Signals(Holds kind, std::vector<int> sizes, int count)
    : holds(kind), n(std::move(sizes)), batch(count) {
  if (n.empty() || n.size() > 3 || *std::min_element(n.begin(), n.end()) < 1 || batch < 1) {
    throw std::invalid_argument("Signals needs one to three sizes and a batch, all at least 1");
  }
  values.resize(length() * batch);
}

std::size_t Signals::points() const {
  std::size_t product = 1;
  for (const int size : n) product *= size;
  return product;
}

std::size_t Signals::row_length() const {
  return holds == Holds::half_spectrum ? n.back() / 2 + 1 : n.back();
}

std::size_t Signals::length() const { return points() / n.back() * row_length(); }

Signals forward_dft(const Signals& samples) { return transformed(samples, -1, Holds::spectrum); }

Signals half_spectrum(const Signals& samples) {
  if (samples.holds != Holds::real_samples) {
    throw std::invalid_argument("only real samples have a half spectrum");
  }
  const Signals full = forward_dft(samples);
  Signals half(Holds::half_spectrum, samples.n, samples.batch);
  const std::size_t bins = half.row_length();
  for (std::size_t i = 0; i < half.values.size(); ++i) {
    half.values[i] = full.values[i / bins * samples.n.back() + i % bins];
  }
  return half;
}

Signals inverse_dft(const Signals& spectrum) {
  if (spectrum.holds != Holds::half_spectrum) {
    return transformed(spectrum, 1, Holds::complex_samples);
  }
  // Once the other axes are undone, each row is the half spectrum of a real row.
  Signals rows = spectrum;
  transform_all_but_last_axis(rows, 1);
  Signals samples(Holds::real_samples, spectrum.n, spectrum.batch);
  const std::size_t n = samples.row_length();
  const std::size_t bins = rows.row_length();
  for (std::size_t i = 0; i < samples.values.size(); ++i) {
    const Complex* row = &rows.values[i / n * bins];
    const std::size_t k = i % n;
    samples.values[i] = k < bins ? row[k] : std::conj(row[n - k]);
  }
  transform_axis(samples.values, n, 1, 1);
  for (Complex& value : samples.values) value.imag(0);
  return samples;
}

Signals scaled(Signals signals, long double factor) {
  for (Complex& value : signals.values) value *= factor;
  return signals;
}

// Each of an FFT's log2(points) passes rounds once more. In float and double, cuFFT computes a size
// with a large prime factor through three longer transforms; 16-bit sizes are powers of two.
double fft_tolerance(Precision precision, std::size_t points) {
  const int bits = detail::significant_bits(precision);
  const double epsilon = std::ldexp(1.0, 1 - bits);
  return (bits < 16 ? 1 : 8) * epsilon * (2 + std::log2(static_cast<double>(points)));
}

}  // namespace harness
