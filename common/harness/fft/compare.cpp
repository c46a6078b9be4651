#include <algorithm>
#include <cmath>
#include <harness/wrong_sample.hpp>

#include "mismatch.hpp"

namespace harness {

namespace detail {
namespace {

std::string in_digits(Complex value, bool is_real, int digits) {
  const auto real = static_cast<double>(value.real());
  const auto imag = static_cast<double>(value.imag());
  if (is_real) return fmt::format("{:.{}g}", real, digits);
  return fmt::format("{:.{}g}{:+.{}g}i", real, digits, imag, digits);
}

// "k=3", "x=3 y=1 of signal 2"
std::string name_of(const SignalMismatch& e, std::size_t i) {
  const std::vector<int> place = e.place_of(i);
  std::string name;
  if (place.size() == 1) {
    name = fmt::format("{}={}", e.is_spectrum() ? 'k' : 'j', place[0]);
  } else {
    for (std::size_t axis = 0; axis < place.size(); ++axis) {
      name += fmt::format("{}{}{}={}", axis > 0 ? " " : "", e.is_spectrum() ? "k" : "", "xyz"[axis],
                          place[place.size() - 1 - axis]);
    }
  }
  return e.expected.batch > 1 ? fmt::format("{} of signal {}", name, i / e.expected.length())
                              : name;
}

std::string first_wrong(const SignalMismatch& e, std::size_t first) {
  std::size_t wrong = 0;
  for (std::size_t i = first; i < e.size(); ++i) wrong += e.is_right(i) ? 0 : 1;

  // Four digits, or as many more as it takes to show the difference.
  const Complex wanted = e.expected.values[first];
  const Complex got = e.actual[first];
  int digits = 4;
  while (digits < 17 && std::abs(got - wanted) < std::abs(wanted) * std::pow(10.0L, 2 - digits)) {
    ++digits;
  }
  const bool is_real = e.expected.holds == Holds::real_samples && got.imag() == 0;
  const auto without_rounding_noise = [&](long double part) {
    return std::abs(part) < e.peak * 1e-17L ? 0 : part;
  };
  return fmt::format(
      "first wrong {}{}: {}, expected {}, got {} ({} of {} differ)", e.noun(),
      e.options.what.empty() ? "" : " in " + e.options.what, name_of(e, first),
      in_digits({without_rounding_noise(wanted.real()), without_rounding_noise(wanted.imag())},
                is_real, digits),
      e.unwritten[first] ? "the mark of unwritten memory" : in_digits(got, is_real, digits), wrong,
      e.size());
}

}  // namespace

SignalMismatch::SignalMismatch(const SignalComparison& comparison)
    : SignalComparison(comparison), extents(expected.n) {
  extents.back() = static_cast<int>(expected.row_length());
  for (const Complex& value : expected.values) peak = std::max(peak, std::norm(value));
  peak = std::sqrt(peak);
  tolerance = peak * fft_tolerance(precision, expected.points()) + options.extra_tolerance;
}

std::vector<int> SignalMismatch::place_of(std::size_t i) const {
  std::vector<int> place(extents.size());
  for (std::size_t axis = place.size(); axis-- > 0; i /= extents[axis]) {
    place[axis] = static_cast<int>(i % extents[axis]);
  }
  return place;
}

std::size_t SignalMismatch::index_of(std::size_t signal, const std::vector<int>& place) const {
  std::size_t i = signal;
  for (std::size_t axis = 0; axis < place.size(); ++axis) {
    const int extent = extents[axis];
    i = i * extent + (place[axis] % extent + extent) % extent;
  }
  return i;
}

void require_match(const SignalComparison& comparison) {
  const SignalMismatch e(comparison);
  const std::string& what = e.options.what;
  require_equal(
      e.size(), e.expected.values.size(),
      fmt::format("The number of {}s in {}", e.noun(), what.empty() ? "the result" : what),
      e.expected.holds == Holds::half_spectrum
          ? "A real transform of n points has n/2+1 bins, in the last dimension only."
          : "");
  const std::size_t first = e.first_not([&](std::size_t i) { return e.is_right(i); });
  if (first == e.size()) return;
  mark_wrong_sample({e.elements, e.element_bytes, e.size(), 1, 1, first});

  std::string cause = wrong_transform(e);
  if (cause.empty()) cause = wrong_extent(e);
  Failure failure{first_wrong(e, first) + "\n" + (cause.empty() ? e.options.advice : cause), {}};
  draw_signals(e, failure);
  throw failure;
}

}  // namespace detail
}  // namespace harness
