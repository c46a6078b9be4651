// Numbers that describe an image. docs/dmem-operations.md is their manual. NaN is left out of all.
#pragma once

#include <dmem/any_image.hpp>
#include <vector>

namespace dmem {

// With a count of 0, the other four are NaN.
struct Statistics {
  long long count;
  double min;
  double max;
  double mean;
  double deviation;  // of the population: the sum of squares is divided by `count`
};

// One for each plane. Waits for the stream.
std::vector<Statistics> statistics(const AnyImage& image, StreamRef stream = nullptr);

// The same into device memory, without waiting.
void queue_statistics(const AnyImage& image, Statistics* results, StreamRef stream = nullptr);

// Counts each plane into `bins` equal bins from `low` to `high`, of which the last includes `high`.
// `counts` is device memory for that many numbers a plane, and need not be cleared. Does not wait.
void histogram(const AnyImage& image, unsigned* counts, int bins, double low, double high,
               StreamRef stream = nullptr);

// The level for threshold() that best divides the samples of all planes in two, by Otsu's method.
// Integers have a bin for each value, and floats 256 bins. Waits for the stream.
float otsu_level(const AnyImage& image, StreamRef stream = nullptr);

}  // namespace dmem
