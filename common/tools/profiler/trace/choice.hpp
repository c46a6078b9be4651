// Which thread a trace follows.
#pragma once

#include "commands.hpp"
#include "events.hpp"

namespace profiler {

struct Choice {
  int trial = 0;  // 0 in a program
  std::string kernel;
  int launch = 1;           // among those of `kernel`, if there is one
  std::string block = "0";  // as the options take them
  std::string thread = "0";
  bool is_warp = false;
  std::string reason;  // why this one, in sentences; empty if the user chose it
  std::optional<WrongSample> wrong_sample;
  std::optional<KernelFinding> finding;
};

// Whether the options leave the choice of the thread open.
bool leaves_thread_open(const TraceOptions& options);

// The first thread of the first launch, as far as the options do not say otherwise.
Choice plain_choice(const TraceOptions& options);

// The writer of the trial's wrong sample; or else the thread of its first finding; or else the one
// that should have written the sample; or else the first. The options come before all of them.
Choice informed_choice(const TracedTrial& trial, const TraceOptions& options);

// Throws, saying what there is, unless the trial has this launch and the launch has this thread.
void require_exists(const Choice& choice, const TracedTrial& trial);

}  // namespace profiler
