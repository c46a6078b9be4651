// Reads the likely mistake off the pattern of wrong samples.
#pragma once

#include <cmath>
#include <harness/compare.hpp>
#include <string>

namespace harness::detail {

// NaN is never close to anything.
inline bool is_close(const Comparison& comparison, double a, double b) {
  return a == b || std::abs(a - b) <= comparison.options.tolerance;
}

// How a diagnosis speaks of a launch.
struct LaunchWords {
  const char* extent;
  const char* one_row_advice;
};
constexpr LaunchWords cuda_words{"grid", "Does the grid or the copy take in the height?"};
constexpr LaunchWords opencl_words{
    "global size", "Is work_dim 2, and does the global size or the copy take in the height?"};
extern LaunchWords launch_words;

// Empty when no pattern is recognised. The two pictures have the same shape, and differ.
std::string diagnose(const Comparison& comparison);

}  // namespace harness::detail
