// `profile`. It counts optimised code, because the checked build keeps every access of the source,
// and nvcc does not.
#include <fmt/core.h>

#include <algorithm>
#include <cpu_device/recording.hpp>

#include "report.hpp"
#include "subject.hpp"

namespace profiler {
namespace {

// The trial that failed as too slow; or else the largest, of those that grade speed if any does.
Profile& trial_to_profile(std::vector<Profile>& trials, const Records& check) {
  const auto rank = [&](const Profile& trial) {
    const bool has_work = !trial.timeline.spans.empty();
    return std::tuple(has_work, check.is_only_slow && trial.trial == check.trial,
                      trial.is_graded_for_speed, trial.cost(), trial.timeline.length_ms());
  };
  return *std::max_element(trials.begin(), trials.end(),
                           [&](const Profile& a, const Profile& b) { return rank(a) < rank(b); });
}

}  // namespace

int profile(Workspace& workspace, const SubjectOptions& what, const ProfileOptions& options) {
  Subject subject(workspace, what, "profile");
  const Exercise* const exercise = subject.exercise();
  Run check;
  if (exercise != nullptr) {
    if (!subject.build(Build::checked)) return exit_failed;
    check = subject.run(nullptr);
  }
  if (!subject.build(Build::optimised)) return exit_failed;
  const Run run = subject.run(cpu_device::profile_variable);

  std::vector<Profile> profiles = read_profiles(run.recording, subject.folder());
  const int trials = static_cast<int>(profiles.size()) - 1;
  if (what.trial > trials)
    throw std::runtime_error(fmt::format("the tests ran only {}", counted(trials, "trial")));
  Profile& chosen = what.trial ? profiles[*what.trial] : trial_to_profile(profiles, check.tests);
  if (chosen.timeline.spans.empty()) {
    throw std::runtime_error(
        fmt::format("there is nothing to profile: {} finished no kernel, copy or transform",
                    exercise == nullptr ? "the program"
                    : what.trial        ? "in that trial, the answer"
                                        : "the answer"));
  }
  if (exercise != nullptr && !check.outcome.ok() && !check.tests.is_only_slow) {
    chosen.notes.push_back(fmt::format(
        "This answer is not right yet, so its counts may mean little. `./workbook check {}` says "
        "what is wrong.",
        exercise->name));
  }
  const std::vector<Advice> advice = advice_for(chosen);
  if (check.tests.is_only_slow && advice.empty()) {
    chosen.notes.push_back(fmt::format(
        "The tests ask for another method than this answer's. `./workbook check {}` says which.",
        subject.short_name()));
  }
  if (exercise == nullptr && !run.outcome.ok()) {
    chosen.notes.emplace_back(
        "The program failed. A profile does not look for mistakes, but `./workbook run` does.");
  }

  const fs::path page = options.page.empty() ? workspace.root / "build" / "report" /
                                                   (subject.short_name() + "-profile.html")
                                             : fs::absolute(options.page).lexically_normal();
  const Report report{
      subject.title(), exercise != nullptr ? std::optional(subject.seed()) : std::nullopt,
      trials,          chosen,
      advice,          page};
  sys::write_file(page, page_of(report));
  fmt::print("{}", options.json ? to_text(json_of(report, workspace.root)) : summary_of(report));
  return exit_passed;
}

}  // namespace profiler
