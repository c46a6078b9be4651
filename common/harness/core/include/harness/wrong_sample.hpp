// Tells `./workbook trace` which part of a result is wrong, so that it follows the thread that
// wrote it. require_image does this by itself.
#pragma once

#include <algorithm>
#include <cstddef>
#include <vector>

namespace harness {

// A result as it was downloaded, in packed rows of interleaved channels.
struct WrongSample {
  const void* samples;
  std::size_t sample_bytes;
  std::size_t width, height, channels;
  std::size_t index;  // of the first wrong one
};

// None of these fails the trial.
void mark_wrong_sample(const WrongSample& sample);

template <typename T>
void mark_wrong_element(const std::vector<T>& actual, std::size_t index) {
  mark_wrong_sample({actual.data(), sizeof(T), actual.size(), 1, 1, index});
}

template <typename T>
void mark_first_difference(const std::vector<T>& actual, const std::vector<T>& expected) {
  const auto first =
      std::mismatch(actual.begin(), actual.end(), expected.begin(), expected.end()).first;
  if (first != actual.end()) mark_wrong_element(actual, first - actual.begin());
}

}  // namespace harness
