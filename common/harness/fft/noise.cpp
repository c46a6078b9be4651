// Seeded signals. They stand apart, so that the rest links without the harness's seed.
#include <cmath>
#include <harness/fft.hpp>

#include "mismatch.hpp"

namespace harness {
namespace {

// A whole number of steps of 2^-bits, strictly between -1 and 1.
long double noise(Precision precision) {
  const int bits = detail::significant_bits(precision);
  const long double coarse = random_int(-(1 << 27) + 1, (1 << 27) - 2);
  const long double fine = random_int(0, (1 << 27) - 1);
  const long double value = std::ldexp(coarse, -27) + std::ldexp(fine, -54);
  return std::ldexp(std::trunc(std::ldexp(value, bits)), -bits);
}

}  // namespace

Signals real_signals(const std::vector<int>& n, int batch, Precision precision) {
  Signals signals(Holds::real_samples, n, batch);
  for (Complex& value : signals.values) value = noise(precision);
  return signals;
}

Signals complex_signals(const std::vector<int>& n, int batch, Precision precision) {
  Signals signals = real_signals(n, batch, precision);
  signals.holds = Holds::complex_samples;
  for (Complex& value : signals.values) value.imag(noise(precision));
  return signals;
}

}  // namespace harness
