// How `./workbook profile` and `./workbook trace` have the CPU device record a run.
//
// A recording has a JSON object on each line, whose field "record" says what it is. Each is written
// as it happens, so the recording survives a crash. runtime/execute/recording writes them.
#pragma once

#include <cstddef>
#include <string>

namespace cpu_device {

// Each holds the file to record in. At most one is set.
constexpr const char* profile_variable = "CPU_DEVICE_PROFILE";
constexpr const char* trace_variable = "CPU_DEVICE_TRACE";

// What a trace follows, as words KEY=VALUE with spaces between them. Without it a trace has no
// steps, but it lists the launches and the findings, and looks for the writer of a wrong sample.
//
//   trial=N       counted from 1; without it, there are no trials
//   kernel=NAME   only launches of this kernel are counted
//   launch=N      counted from 1 in each trial
//   block=X,Y,Z   a single number counts with x fastest
//   thread=X,Y,Z
//   whole_warp=1  follows the thread's whole warp
//   all_turns=1   folds no loop
//   wrong=N       the position of the wrong sample, from an earlier recording
//   exit=1        ends the program after that launch
constexpr const char* follow_variable = "CPU_DEVICE_FOLLOW";

// A profile counts this many launches of one kernel, and this many pieces of work and waits.
constexpr int most_profiled_launches = 200;
constexpr int most_recorded_spans = 2000;

// A test's result on the host, as packed rows of interleaved channels, and its first wrong sample.
struct WrongSample {
  const void* samples;
  std::size_t sample_bytes;
  std::size_t width, height, channels;
  std::size_t index;
};

// For the tests' harness. They do nothing unless the run is recorded.
void record_trial(const std::string& title);
void record_wrong_sample(const WrongSample& sample);

}  // namespace cpu_device
