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
struct LaunchTerms {
  const char* extent;
  const char* one_row_advice;
};
constexpr LaunchTerms cuda_terms{"grid", "Does the grid or the copy take in the height?"};
constexpr LaunchTerms opencl_terms{
    "global size", "Is work_dim 2, and does the global size or the copy take in the height?"};
extern LaunchTerms launch_terms;

// Empty when no pattern is recognised. The two pictures have the same shape, and differ.
std::string diagnose(const Comparison& comparison);

}  // namespace harness::detail
