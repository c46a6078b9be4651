// What costs most in a profile, and what to do about it.
#pragma once

#include "counts.hpp"

namespace profiler {

struct Advice {
  std::string topic;  // one word or two, for JSON: "wasted-sectors"
  Place place;
  std::string problem;
  std::string cure;
  double saving = 0;  // as a cost
  const KernelCounts* kernel = nullptr;
  const AccessCounts* access = nullptr;
};

// For the kernels, with the largest saving first, and then for the timeline. It points into the
// profile. What would save little of its kernel's cost is left out.
std::vector<Advice> advice_for(const Profile& profile);

}  // namespace profiler
