#include <harness/compare.hpp>

#include <algorithm>
#include <harness/trial.hpp>
#include <harness/wrong_sample.hpp>

#include "diagnose.hpp"

namespace harness::detail {
namespace {

void paint(img::Image8& picture, int x, int y, int red, int green, int blue) {
  picture.at(x, y, 0) = red;
  picture.at(x, y, 1) = green;
  picture.at(x, y, 2) = blue;
}

// The first three channels as colour, or the first as grey. Unwritten pixels are a pink check.
img::Image8 draw(const img::Image<double>& image, const Comparison& comparison) {
  double low = 0;
  double high = comparison.full_scale;
  if (high == 0) {
    const auto& samples = comparison.expected.samples;
    low = *std::min_element(samples.begin(), samples.end());
    high = std::max(*std::max_element(samples.begin(), samples.end()), low + 1e-30);
  }
  img::Image8 picture(image.width, image.height, 3);
  for (int y = 0; y < image.height; ++y) {
    for (int x = 0; x < image.width; ++x) {
      bool unwritten = &image == &comparison.actual;
      for (int c = 0; c < 3; ++c) {
        const double sample = image.at(x, y, image.channels < 3 ? 0 : c);
        const double level = (sample - low) / (high - low);
        picture.at(x, y, c) = level > 0 ? std::lround(255 * std::min(level, 1.0)) : 0;
        unwritten &= sample == comparison.poison;
      }
      if (unwritten) paint(picture, x, y, 255, (x + y) % 2 == 0 ? 120 : 190, 230);
    }
  }
  return picture;
}

// Red where a pixel is wrong, over a faint copy of the expected picture.
img::Image8 draw_difference(const Comparison& comparison) {
  img::Image8 picture = draw(comparison.expected, comparison);
  for (int y = 0; y < picture.height; ++y) {
    for (int x = 0; x < picture.width; ++x) {
      const int shade = picture.at(x, y, 1) / 5;
      const int grey = 200 + shade;
      paint(picture, x, y, grey, grey, grey);
      for (int c = 0; c < comparison.actual.channels; ++c) {
        if (!is_close(comparison, comparison.actual.at(x, y, c), comparison.expected.at(x, y, c))) {
          paint(picture, x, y, 190 + shade, 20 + shade, 20 + shade);
        }
      }
    }
  }
  return picture;
}

std::string shape_of(const img::Image<double>& image) {
  return fmt::format("{}x{} with {} channels", image.width, image.height, image.channels);
}

// Integers in full; floats with four digits, or as many more as it takes to tell them apart.
std::pair<std::string, std::string> in_digits(double a, double b, bool integers) {
  for (int digits = integers ? 17 : 4;; ++digits) {
    std::pair texts{fmt::format("{:.{}g}", a, digits), fmt::format("{:.{}g}", b, digits)};
    if (texts.first != texts.second || digits == 17) return texts;
  }
}

}  // namespace

void require_match(const Comparison& comparison) {
  const img::Image<double>& actual = comparison.actual;
  const img::Image<double>& expected = comparison.expected;
  const std::string& what = comparison.options.what;
  require_equal(shape_of(actual), shape_of(expected), what.empty() ? "The result" : what);

  std::size_t first = 0;
  std::size_t wrong = 0;
  for (std::size_t i = 0; i < actual.samples.size(); ++i) {
    if (!is_close(comparison, actual.samples[i], expected.samples[i]) && wrong++ == 0) first = i;
  }
  if (wrong == 0) return;
  mark_wrong_sample(
      {comparison.samples, comparison.sample_bytes, static_cast<std::size_t>(actual.width),
       static_cast<std::size_t>(actual.height), static_cast<std::size_t>(actual.channels), first});

  const std::size_t pixel = first / actual.channels;
  const bool unwritten = actual.samples[first] == comparison.poison;
  const auto [wanted, got] =
      in_digits(expected.samples[first], actual.samples[first], comparison.full_scale != 0);
  Failure failure;
  failure.message = fmt::format(
      "first wrong pixel{}: x={} y={} channel {}, expected {}, got {}{} ({} of {} samples "
      "differ)\n{}",
      what.empty() ? "" : " in " + what, pixel % actual.width, pixel / actual.width,
      first % actual.channels, wanted, got, unwritten ? ", the mark of unwritten memory" : "",
      wrong, actual.samples.size(), diagnose(comparison));
  failure.pictures.emplace_back("expected", draw(expected, comparison));
  failure.pictures.emplace_back("actual", draw(actual, comparison));
  failure.pictures.emplace_back("difference", draw_difference(comparison));
  if (!comparison.input.samples.empty()) {
    failure.pictures.emplace_back("input", draw(comparison.input, comparison));
  }
  throw failure;
}

}  // namespace harness::detail
