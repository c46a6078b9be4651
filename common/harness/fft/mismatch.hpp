// The questions that a diagnosis asks of a failed comparison of signals.
#pragma once

#include <functional>
#include <harness/fft.hpp>
#include <harness/trial.hpp>

namespace harness::detail {

inline int significant_bits(Precision precision) {
  constexpr int bits[] = {11, 8, 24, 53};
  return bits[static_cast<int>(precision)];
}

struct SignalMismatch : SignalComparison {
  explicit SignalMismatch(const SignalComparison& comparison);

  bool is_spectrum() const {
    return expected.holds == Holds::spectrum || expected.holds == Holds::half_spectrum;
  }
  const char* noun() const { return is_spectrum() ? "bin" : "sample"; }
  std::size_t size() const { return actual.size(); }

  bool is_close(Complex a, Complex b) const { return std::norm(a - b) <= tolerance * tolerance; }
  bool is_right(std::size_t i) const { return is_close(actual[i], expected.values[i]); }

  // Poison, or what the output held before.
  bool is_untouched(std::size_t i) const {
    const Signals* before = options.before;
    return unwritten[i] || (before != nullptr && i < before->values.size() &&
                            is_close(actual[i], before->values[i]));
  }

  // The first index from `from` on that fails, or size().
  std::size_t first_not(const std::function<bool(std::size_t)>& test, std::size_t from = 0) const {
    while (from < size() && test(from)) ++from;
    return from;
  }
  bool all(const std::function<bool(std::size_t)>& test, std::size_t from = 0) const {
    return first_not(test, from) == size();
  }

  // Where value `i` lies in its signal, slowest axis first, and back. Places wrap around.
  std::vector<int> place_of(std::size_t i) const;
  std::size_t index_of(std::size_t signal, const std::vector<int>& place) const;

  std::vector<int> extents;  // n, with the last halved in a half spectrum
  long double peak = 0;      // the largest expected magnitude
  long double tolerance = 0;
};

// Each is empty unless it recognises the mistake.
std::string wrong_extent(const SignalMismatch& e);     // in wrong_extent.cpp
std::string wrong_transform(const SignalMismatch& e);  // in wrong_transform.cpp

// "expected", "actual" and "difference".
void draw_signals(const SignalMismatch& e, Failure& failure);

}  // namespace harness::detail
