// What begin_trial() forgets.
#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "entry.hpp"

namespace ocl_recorder {

struct RefusedCall {
  std::string name;
  sys::Stack stack;  // turning it into a line is slow, so that waits until someone asks
  Refusal refusal;
};

struct PlannedFailure {
  std::string name;
  int calls_left;
  cl_int code;
};

struct Trial {
  int number = 0;
  std::vector<Call> calls;
  std::vector<RefusedCall> refused;
  std::set<std::string> expected_refusals;
  std::vector<sys::Finding> warnings;
  std::set<std::string> logs_fetched;
  std::vector<sys::Finding> findings;
  std::set<std::string> unchecked;
  std::vector<PlannedFailure> planned_failures;
  bool kernels_muted = false;
  std::optional<std::vector<cl_platform_id>> pretended_platforms;  // in place of the machine's
};

Trial& trial();

// Adds a finding, unless that line has one with the same title: a loop would repeat it.
void report(const sys::Stack& where, const std::string& title, const std::string& detail);
void report(const sys::Finding& finding);

// " at FILE:LINE" for use in a sentence, or nothing when the line is not the answer's.
std::string at(const sys::Stack& where);

}  // namespace ocl_recorder
