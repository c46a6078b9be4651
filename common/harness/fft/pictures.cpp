// Signals of rank 1 as plots, and of higher rank as grey pictures. Red is wrong, pink is unwritten.
#include <algorithm>
#include <array>
#include <cmath>

#include "mismatch.hpp"

namespace harness::detail {
namespace {

using Colour = std::array<int, 3>;
constexpr Colour blue{30, 100, 200};
constexpr Colour orange{235, 140, 20};
constexpr Colour red{200, 30, 30};
constexpr Colour pink{255, 170, 230};
constexpr Colour faint{215, 215, 215};

enum class View { expected, actual, difference };

void paint(img::Image8& picture, int left, int right, int top, int bottom, Colour colour) {
  for (int y = top; y <= bottom; ++y) {
    for (int x = left; x <= right; ++x) {
      for (int c = 0; c < 3; ++c) picture.at(x, y, c) = colour[c];
    }
  }
}

// NaN goes to the top.
int scaled_within(long double share, int low, int high) {
  return static_cast<int>(std::lround(std::fmax(std::fmin(share * high, high), low)));
}

// One strip for each of the first signals: real parts as blue stems, imaginary parts as orange.
img::Image8 plot(const SignalMismatch& e, View view) {
  constexpr int reach = 30;
  constexpr int strip = 2 * reach + 5;
  const auto length = static_cast<long>(e.expected.length());
  const long width = length > 256 ? 512 : 512 / length * length;
  const int strips = std::min(e.expected.batch, 6);
  img::Image8 picture(static_cast<int>(width), strips * strip, 3, 255);
  for (int signal = 0; signal < strips; ++signal) {
    const int axis = signal * strip + strip / 2;
    paint(picture, 0, picture.width - 1, axis, axis, faint);
    for (long j = 0; j < length; ++j) {
      const std::size_t i = signal * length + j;
      const auto left = static_cast<int>(j * width / length);
      const int right = std::max(left, static_cast<int>((j + 1) * width / length) - 1);
      const int middle = (left + right) / 2;
      const auto stem = [&](int from, int to, long double part, Colour colour) {
        const int tip = axis - scaled_within(part / e.peak, -reach, reach);
        paint(picture, from, to, std::min(axis, tip), std::max(axis, tip), colour);
      };
      const Complex value = view == View::actual ? e.actual[i] : e.expected.values[i];
      if (view == View::difference) {
        paint(picture, left, right, axis - reach, axis + reach, e.is_right(i) ? faint : red);
      } else if (view == View::actual && e.unwritten[i]) {
        paint(picture, left, right, axis - reach, axis + reach, pink);
      } else {
        if (value.imag() != 0) stem(std::min(middle + 1, right), right, value.imag(), orange);
        stem(left, middle, value.real(), blue);
      }
    }
  }
  return picture;
}

// Slices and signals lie below one another. Spectra show the logarithm of their magnitudes.
img::Image8 shade(const SignalMismatch& e, View view) {
  const std::size_t row = e.expected.row_length();
  const std::size_t rows = std::min<std::size_t>(e.size() / row, 1024);
  img::Image8 picture(static_cast<int>(row), static_cast<int>(rows), 3);
  for (std::size_t i = 0; i < rows * row; ++i) {
    const Complex value = view == View::actual ? e.actual[i] : e.expected.values[i];
    const long double share =
        e.is_spectrum() ? std::log1p(1000 * std::abs(value) / e.peak) / std::log1p(1000.0L)
                        : (1 + value.real() / e.peak) / 2;
    const int grey = scaled_within(share, 0, 255);
    Colour colour{grey, grey, grey};
    if (view == View::difference) colour = e.is_right(i) ? faint : red;
    if (view == View::actual && e.unwritten[i]) colour = pink;
    std::copy(colour.begin(), colour.end(), &picture.samples[3 * i]);
  }
  return picture;
}

}  // namespace

void draw_signals(const SignalMismatch& e, Failure& failure) {
  const auto draw = e.extents.size() == 1 ? plot : shade;
  failure.pictures.emplace_back("expected", draw(e, View::expected));
  failure.pictures.emplace_back("actual", draw(e, View::actual));
  failure.pictures.emplace_back("difference", draw(e, View::difference));
}

}  // namespace harness::detail
