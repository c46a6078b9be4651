#include "execute/arithmetic/special_functions.hpp"

#include <cmath>

#include "execute/arithmetic/floats.hpp"

namespace cpu_device::detail::arithmetic {
namespace {

// Both uses start so near the root that this is more than enough.
constexpr int newton_steps = 7;

// The GPU counts an angle in turns, as a float and then with a fixed point. That is why it loses
// large angles and tiny ones.
double coarse_angle(double x) {
  const double turns = as_float(round_real(f32, Rounding::toward_zero, x * 0.15915494f));
  const double part = std::copysign(turns - std::trunc(turns), turns);
  return std::trunc(part * 0x1p25) * 0x1p-25 * 2 * M_PI;
}

}  // namespace

double sine_of_half_turns(double x) {
  const double reduced = std::remainder(x, 2);
  const double size = std::fmin(std::abs(reduced), 1 - std::abs(reduced));
  if (size == 0) return std::copysign(0, x);
  return std::copysign(size <= 0.25 ? std::sin(M_PI * size) : std::cos(M_PI * (0.5 - size)),
                       reduced);
}

double cosine_of_half_turns(double x) {
  const double size = std::abs(std::remainder(x, 2));
  return size <= 0.25 ? std::cos(M_PI * size) : sine_of_half_turns(0.5 - size);
}

double scaled_erfc(double x) {
  if (x < -27) return INFINITY;
  if (x < 26) {
    const double square = x * x;
    return std::exp(square) * std::erfc(x) * (1 + std::fma(x, x, -square));
  }
  // The asymptotic series.
  double sum = 1;
  for (int n = 8; n > 0; --n) sum = 1 - sum * (n - 0.5) / (x * x);
  return sum * (M_2_SQRTPI / 2) / x;
}

double inverse_erf(double x) {
  if (std::abs(x) > 0.5) return std::copysign(inverse_erfc(1 - std::abs(x)), x);
  double root = std::abs(x) / M_2_SQRTPI;
  for (int step = 0; step < newton_steps; ++step) {
    root -= (std::erf(root) - std::abs(x)) * std::exp(root * root) / M_2_SQRTPI;
  }
  return std::copysign(root, x);
}

double inverse_erfc(double y) {
  if (y > 1.5) return -inverse_erfc(2 - y);
  if (y >= 0.5) return inverse_erf(1 - y);
  if (y == 0) return INFINITY;
  // This solves the equation's logarithm, which does not underflow.
  double root = std::sqrt(-std::log(y));
  for (int step = 0; step < newton_steps; ++step) {
    const double scaled = scaled_erfc(root);
    root += (std::log(scaled) - std::fma(root, root, std::log(y))) * scaled / M_2_SQRTPI;
  }
  return root;
}

double normal_distribution(double x) {
  if (!(x < -1 && x > -40)) return std::erfc(-x * M_SQRT1_2) / 2;
  // In the tail, erfc would magnify the rounding of its argument.
  const double square = x * x;
  return scaled_erfc(-x * M_SQRT1_2) / 2 * (1 - std::fma(x, x, -square) / 2) *
         std::exp(-square / 2);
}

double modified_bessel(int order, double x) {
  double term = order == 0 ? 1 : x / 2;
  if (std::isnan(x)) return x;
  double sum = 0;
  for (int k = 1; std::isfinite(sum) && sum + term != sum; ++k) {
    sum += term;
    term *= x / 2 / k * (x / 2 / (k + order));
  }
  return std::copysign(sum, order == 0 ? 1 : x);
}

double vector_length(const double (&x)[4], bool inverted) {
  const auto scaled_by = [&](double scale) {
    return std::hypot(std::hypot(x[0] * scale, x[1] * scale),
                      std::hypot(x[2] * scale, x[3] * scale));
  };
  const double length = scaled_by(1);
  if (!inverted) return length;
  return std::isinf(length) ? 0.25 / scaled_by(0.25) : 1 / length;
}

// The reciprocal is rounded first, and is 0 where it would be subnormal.
double fast_quotient(double a, double b) {
  if (std::abs(b) > 0x1p126) return a * std::copysign(0, b);
  const double scale = std::abs(b) < 0x1p-126 ? 0x1p24 : 1;
  return a * scale * static_cast<float>(1 / (b * scale));
}

double fast_sine(double x) { return std::sin(coarse_angle(x)); }
double fast_cosine(double x) { return std::cos(coarse_angle(x)); }

}  // namespace cpu_device::detail::arithmetic
