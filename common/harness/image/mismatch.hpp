// The questions that a diagnosis asks of a failed comparison.
#pragma once

#include <functional>

#include "diagnose.hpp"

namespace harness::detail {

struct Sample {
  int x, y, c;
};
using Test = std::function<bool(Sample)>;

class ImageMismatch {
 public:
  explicit ImageMismatch(const Comparison& comparison)
      : of(comparison),
        width(of.actual.width),
        height(of.actual.height),
        channels(of.actual.channels) {}

  double actual(Sample s) const { return of.actual.at(s.x, s.y, s.c); }
  bool is_wrong(Sample s) const { return !holds(s, s); }
  bool is_poison(Sample s) const { return actual(s) == of.poison; }
  bool is_untouched(Sample s) const { return is_poison(s) || is_input(s); }

  bool has_input() const {
    return of.input.width == width && of.input.height == height && of.input.channels == channels;
  }
  bool is_input(Sample s) const { return has_input() && actual(s) == of.input.at(s.x, s.y, s.c); }

  // Whether the answer has at `s` what belongs at `source`.
  bool holds(Sample s, Sample source) const {
    return is_close(of, actual(s), of.expected.at(source.x, source.y, source.c));
  }

  // Whether each sample holds what belongs at its `source_of`. Sources outside the image say
  // nothing, so those inside must account for a fair part of what is wrong.
  bool is_moved(const std::function<Sample(Sample)>& source_of) const {
    const auto has_source = [&](Sample s) {
      const Sample source = source_of(s);
      return source.x >= 0 && source.x < width && source.y >= 0 && source.y < height;
    };
    return all([&](Sample s) { return !has_source(s) || holds(s, source_of(s)); }) &&
           5 * count([&](Sample s) { return has_source(s) && is_wrong(s); }) >=
               count([&](Sample s) { return is_wrong(s); });
  }

  std::size_t size() const { return of.actual.samples.size(); }
  std::size_t row_size() const { return static_cast<std::size_t>(width) * channels; }
  std::size_t column(Sample s) const { return static_cast<std::size_t>(s.x) * channels + s.c; }
  std::size_t index(Sample s) const { return s.y * row_size() + column(s); }

  Sample sample(std::size_t index) const {
    const std::size_t pixel = index / channels;
    return {static_cast<int>(pixel % width), static_cast<int>(pixel / width),
            static_cast<int>(index % channels)};
  }

  // The index of the first sample that passes, or the number of samples.
  std::size_t first(const Test& test) const {
    std::size_t index = 0;
    while (index < size() && !test(sample(index))) ++index;
    return index;
  }

  bool all(const Test& test) const {
    return first([&](Sample s) { return !test(s); }) == size();
  }

  std::size_t count(const Test& test) const {
    std::size_t passing = 0;
    for (std::size_t index = 0; index < size(); ++index) passing += test(sample(index));
    return passing;
  }

  // Of the samples in `region`, the share that is wrong. An empty region counts as all wrong.
  double wrong_share(const Test& region) const {
    const auto total = static_cast<double>(count(region));
    const auto wrong =
        static_cast<double>(count([&](Sample s) { return region(s) && is_wrong(s); }));
    return total > 0 ? wrong / total : 1;
  }

  // The mistake is the region: hardly anything in it is right, and nothing outside it is wrong.
  // Samples that needed no change, such as green in a swap, say nothing.
  bool wrong_just_in(const Test& region) const {
    return all([&](Sample s) { return region(s) || !is_wrong(s); }) &&
           wrong_share([&](Sample s) { return region(s) && (is_wrong(s) || !is_input(s)); }) > 0.8;
  }

  const Comparison& of;
  const int width, height, channels;
};

// In wrong_steps.cpp. Each is empty unless the right values are found in the wrong places.
std::string wrong_row_step(const ImageMismatch& e);
std::string wrong_row_step_in_place(const ImageMismatch& e);
std::string wrong_pixel_step(const ImageMismatch& e);

}  // namespace harness::detail
