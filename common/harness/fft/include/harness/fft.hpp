// Compares an answer's transform with the direct DFT, and explains the difference. Tests that
// include this have TEST_LINKS harness_fft. DeviceArray is in <harness/device_array.hpp>.
//
//   const Signals input = real_signals({37, 61}, 3);
//   const Signals expected = half_spectrum(input);
//   const DeviceArray<cufftReal> in(elements<cufftReal>(input));
//   const auto out = DeviceArray<cufftComplex>::poisoned(expected.values.size());
//   exercise::transform(in.data(), out.data(), 61, 37, 3);
//   require_signals(out.download(), expected);
#pragma once

#include <cstring>
#include <harness/inputs.hpp>
#include <harness/signals.hpp>
#include <optional>
#include <string>
#include <vector>

namespace harness {

// How far any value of a transform of `points` points may be from the truth, as a share of the
// largest value. It leaves room for a round trip, and for cuFFT's longer route at prime sizes.
double fft_tolerance(Precision precision, std::size_t points);

struct SignalOptions {
  std::string what;  // "the spectrum"; needed when an exercise has several outputs

  // What the output held before the answer ran, if not poison: the input of a transform in place.
  const Signals* before = nullptr;

  // The values were picked out of a wider layout, so where the wrong ones lie among them says
  // nothing about the answer's spacing or batch.
  bool picked_out = false;

  std::optional<Precision> precision;  // of the arithmetic, if not that of the elements
  double extra_tolerance = 0;          // absolute; for results far smaller than their inputs
  std::string advice;                  // said when the mistake is none of the known ones
};

namespace detail {

struct SignalComparison {
  std::vector<Complex> actual;
  std::vector<bool> unwritten;
  const Signals& expected;
  Precision precision;
  const SignalOptions& options;
  const void* elements;  // of `actual`, in their own type
  std::size_t element_bytes;
};

void require_match(const SignalComparison& comparison);

}  // namespace detail

// `actual` is packed like `expected`. Fails with the first wrong bin or sample, the likely cause,
// and pictures.
template <typename T>
void require_signals(const std::vector<T>& actual, const Signals& expected,
                     const SignalOptions& options = {}) {
  const std::vector<unsigned char> mark(sizeof(T), poison_byte);
  detail::SignalComparison comparison{
      {},       {},
      expected, options.precision.value_or(detail::precision_of<T>()),
      options,  actual.data(),
      sizeof(T)};
  for (const T& element : actual) {
    comparison.actual.push_back(value_of(element));
    const void* bytes = &element;
    comparison.unwritten.push_back(std::memcmp(bytes, mark.data(), mark.size()) == 0);
  }
  detail::require_match(comparison);
}

}  // namespace harness
