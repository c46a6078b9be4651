// A profile as text, as a page and as JSON.
#pragma once

#include "advice.hpp"

namespace profiler {

struct Report {
  std::string title;
  std::optional<int> seed;  // of an exercise, like the number of trials
  int trials = 0;
  const Profile& profile;
  std::vector<Advice> advice;
  fs::path page;
};

std::string summary_of(const Report& report);
std::string page_of(const Report& report);
Json json_of(const Report& report, const fs::path& root);

// Sentences that the summary and the page share.
extern const char* const about_estimates;
extern const char* const nothing_stands_out;
std::string describe_trial(const Report& report);  // empty for a program
std::string describe_memory(const KernelCounts& kernel);
std::string describe_occupancy(const KernelCounts& kernel);
std::string describe_times(const Timeline& timeline);

// The costliest first.
std::vector<const KernelCounts*> kernels_by_cost(const Profile& profile);

}  // namespace profiler
