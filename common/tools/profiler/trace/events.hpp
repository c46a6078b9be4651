// What the CPU device recorded for a trace.
#pragma once

#include "recording.hpp"

namespace profiler {

struct KernelFinding {
  Place place;
  std::string title;
  std::string detail;
};

struct TracedLaunch : Launch {
  std::vector<KernelFinding> findings{};
};

struct WrongSample {
  std::string name;                     // "pixel x=0 y=1 channel 0", or "element 5"
  std::optional<std::size_t> position;  // if it was found on the device
  bool is_written = false;
  // The thread that wrote it, or that should have. The launch may be known without the thread.
  int launch = 0;
  std::optional<std::size_t> block, thread;
  std::optional<Shape> missing_thread;  // its place in a grid that is large enough
};

struct TracedTrial {
  std::string title;
  std::vector<TracedLaunch> launches;
  std::optional<WrongSample> wrong_sample;
};

// For each lane, the bits of each element.
using LaneBits = std::array<std::vector<std::uint64_t>, warp_size>;

struct Action {
  std::string name;  // "access", "finding", "exit", "shuffle", "vote", or one of three barriers
  Lanes lanes = 0;
  std::string title;  // of a finding

  // Of an access. One that faulted has no values.
  Request request;
  std::string type;       // as PTX names it
  std::string operation;  // of an atomic
  LaneBits values;        // for an atomic, the old ones
  LaneBits operands;
  Lanes lanes_at_wrong_sample = 0;
};

// One visit to a line, or the place where turns of a loop are left out.
struct Step {
  Place place;
  Lanes lanes = 0;
  std::vector<Action> actions;
  std::size_t folded_turns = 0;
};

struct Trace {
  std::vector<TracedTrial> trials;  // the first is what comes before any, as all of a program does

  // What was followed, if that launch was made.
  int trial = 0;
  int launch = 0;  // from 1, among all those of the trial
  std::size_t block = 0;
  std::size_t thread = 0;
  std::vector<Step> steps;
  bool has_ended = false;
  bool is_cut = false;
  std::string fault;
};

Trace read_trace(const fs::path& recording, const fs::path& folder);

}  // namespace profiler
