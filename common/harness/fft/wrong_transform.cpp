// Mistakes that change every value: the result is right, but for another question.
#include <algorithm>
#include <cmath>

#include "mismatch.hpp"

namespace harness::detail {
namespace {

using Values = std::vector<Complex>;

// The real factor by which the answer is `guess`, as far as both go.
std::optional<double> factor_to(const SignalMismatch& e, const Values& guess) {
  const std::size_t shared = std::min(e.size(), guess.size());
  long double overlap = 0;
  long double energy = 0;
  for (std::size_t i = 0; i < shared; ++i) {
    overlap += (e.actual[i] * std::conj(guess[i])).real();
    energy += std::norm(guess[i]);
  }
  const long double factor = overlap / energy;
  const bool fits = std::isnormal(factor) && e.all([&](std::size_t i) {
    return i >= shared || (!e.unwritten[i] && e.is_close(e.actual[i] / factor, guess[i]));
  });
  return fits ? std::optional(static_cast<double>(factor)) : std::nullopt;
}

std::string wrong_scale(const SignalMismatch& e, double factor) {
  const auto is = [&](double value) {
    return std::abs(factor / value - 1) <= 1e-5 + e.tolerance / e.peak;
  };
  if (is(1)) return "";
  const auto points = static_cast<double>(e.expected.points());
  const double rows = points / e.expected.n.back();
  const int bins = e.expected.n.back() / 2 + 1;
  if (factor < 0) return fmt::format("Every value is {:.4g} times what it should be.", factor);
  const std::string size =
      fmt::format("Every value is {:.6g} times too {}. ", std::max(factor, 1 / factor),
                  factor > 1 ? "large" : "small");
  if (is(points)) {
    return size +
           "That is the number of points. cuFFT never divides, so forward and then inverse "
           "multiplies by it.";
  }
  if (is(1 / points)) {
    return size + "That is the number of points. Have you divided by it once too often?";
  }
  if (is(1.0 / e.expected.batch)) {
    return size + "That is the batch. Divide by the points of one transform, not of them all.";
  }
  if (is(points / (rows * bins))) {
    return size + "Divide by the number of points, not by the number of bins in a half spectrum.";
  }
  return size + fmt::format("One transform has {} points: what do you scale by?", points);
}

// The expected values with value i taken from `source(place of i)`.
Values moved(const SignalMismatch& e, const std::function<void(std::vector<int>&)>& source) {
  Values values(e.size());
  for (std::size_t i = 0; i < e.size(); ++i) {
    std::vector<int> place = e.place_of(i);
    source(place);
    values[i] = e.expected.values[e.index_of(i / e.expected.length(), place)];
  }
  return values;
}

Values conjugated(const SignalMismatch& e) {
  Values values = e.expected.values;
  for (Complex& value : values) value = std::conj(value);
  return values;
}

Values reversed(const SignalMismatch& e) {
  if (e.expected.holds == Holds::half_spectrum) return {};
  return moved(e, [](std::vector<int>& place) {
    for (int& index : place) index = -index;
  });
}

Values transposed(const SignalMismatch& e) {
  if (e.extents.size() != 2) return {};
  const std::size_t length = e.expected.length();
  Values values(e.size());
  for (std::size_t i = 0; i < e.size(); ++i) {
    const std::vector<int> place = e.place_of(i);
    const std::size_t column = place[1];
    values[i / length * length + column * e.extents[0] + place[0]] = e.expected.values[i];
  }
  return values;
}

// What a plan of other sizes makes of the same input, which is found by undoing the reference.
Values planned_as(const SignalMismatch& e, const std::vector<int>& n, std::size_t batch) {
  const Signals& expected = e.expected;
  const auto longest = static_cast<std::size_t>(*std::max_element(n.begin(), n.end()));
  if (n == expected.n || longest * e.size() > 30'000'000) return {};
  Signals input = e.is_spectrum()                         ? inverse_dft(expected)
                  : expected.holds == Holds::real_samples ? half_spectrum(expected)
                                                          : forward_dft(expected);
  input.n = n;
  input.batch = static_cast<int>(batch);
  input.values.resize(input.length() * batch);
  input = scaled(input, 1.0L / expected.points());
  if (!e.is_spectrum()) return inverse_dft(input).values;
  return (expected.holds == Holds::spectrum ? forward_dft(input) : half_spectrum(input)).values;
}

std::string other_transform(const SignalMismatch& e) {
  const std::vector<int>& n = e.expected.n;
  const std::size_t batch = e.expected.batch;
  const std::size_t points = e.expected.points();
  const auto whole = static_cast<int>(points * batch);
  const std::pair<std::function<Values()>, const char*> guesses[] = {
      {[&] { return conjugated(e); },
       "The result is conjugated: every imaginary part has the wrong sign. Is the direction "
       "wrong?"},
      {[&] { return reversed(e); },
       "The result is in reverse order: index 1 holds what belongs at n-1. Is the direction "
       "wrong?"},
      {[&] { return transposed(e); }, "The result is transposed: x and y are exchanged."},
      {[&] { return planned_as(e, std::vector<int>(n.rbegin(), n.rend()), batch); },
       "This is the transform with its dimensions exchanged. A plan takes the slowest dimension "
       "first: height, then width."},
      {[&] { return planned_as(e, {n.back()}, points / n.back() * batch); },
       "Each row was transformed by itself, and the other dimensions were not. Is the rank 1?"},
      {[&] { return planned_as(e, {whole}, 1); },
       "All the data was transformed as one long signal. n is the size of each transform, and "
       "batch is how many there are."},
      {[&] { return n.size() == 1 ? planned_as(e, {e.expected.batch}, points) : Values(); },
       "The size and the batch are exchanged. n is the size of each transform, and batch is how "
       "many there are."}};
  for (const auto& [guess, sentence] : guesses) {
    if (const auto factor = factor_to(e, guess())) {
      const std::string scale = wrong_scale(e, *factor);
      return sentence + (scale.empty() ? "" : "\n" + scale);
    }
  }
  return "";
}

// Looks for the first signal's largest value elsewhere, and tries the shift that puts it there.
std::string shifted(const SignalMismatch& e) {
  const Values& values = e.expected.values;
  const auto by_size = [](Complex a, Complex b) { return std::norm(a) < std::norm(b); };
  const Complex* largest =
      std::max_element(values.data(), values.data() + e.expected.length(), by_size);
  const std::vector<int> from = e.place_of(largest - values.data());
  int tries = 0;
  for (std::size_t found = 0; found < e.expected.length() && tries < 16; ++found) {
    if (!e.is_close(e.actual[found], *largest)) continue;
    ++tries;
    const std::vector<int> to = e.place_of(found);
    const Values guess = moved(e, [&](std::vector<int>& place) {
      for (std::size_t a = 0; a < place.size(); ++a) place[a] -= to[a] - from[a];
    });
    if (!e.all([&](std::size_t i) { return e.is_close(e.actual[i], guess[i]); })) continue;
    std::string steps;
    bool by_half = true;
    bool by_one_in_odd = true;
    for (std::size_t a = from.size(); a-- > 0;) {
      const int n = e.extents[a];
      const int step = (to[a] - from[a] + n + (n - 1) / 2) % n - (n - 1) / 2;
      steps += fmt::format("{}{}", steps.empty() ? "" : ", ", step);
      if (from.size() > 1) steps += fmt::format(" in {}", "xyz"[from.size() - 1 - a]);
      by_half &= std::abs(step) == n / 2;
      by_one_in_odd &= std::abs(step) <= n % 2;
    }
    return fmt::format("The values are right, but shifted by {}, around the ends.{}", steps,
                       by_half ? " That is half the size: one fftshift too many, or too few?"
                       : by_one_in_odd ? " At an odd size, n/2 and (n+1)/2 are not the same shift."
                                       : "");
  }
  return "";
}

}  // namespace

std::string wrong_transform(const SignalMismatch& e) {
  if (e.all([&](std::size_t i) { return e.is_untouched(i); })) return "";
  const long double float_tolerance =
      e.peak * fft_tolerance(Precision::float32, e.expected.points());
  if (e.all([&](std::size_t i) {
        return std::abs(e.actual[i] - e.expected.values[i]) <= float_tolerance;
      })) {
    return "The result is as exact as float, but not as double. Does a value pass through a float "
           "on its way?";
  }
  if (const auto factor = factor_to(e, e.expected.values)) return wrong_scale(e, *factor);
  if (e.expected.length() < 3) return "";  // almost any guess fits
  const std::string shift = shifted(e);
  return shift.empty() ? other_transform(e) : shift;
}

}  // namespace harness::detail
