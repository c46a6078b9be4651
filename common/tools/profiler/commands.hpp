// `profile` and `trace`. Each returns the exit status; docs/profile-and-trace.md describes them.
#pragma once

#include "commands/commands.hpp"

namespace profiler {

using namespace runner;

// What to run: an exercise, or a program of the user's.
struct SubjectOptions {
  Words words;         // an ID; or source files, and then the program's arguments
  RunOptions program;  // how to build it, and the arguments that followed --
  bool solution = false;
  std::optional<int> seed;
  std::optional<int> trial;
};

struct ProfileOptions {
  bool json = false;
  fs::path page;
};

struct TraceOptions {
  std::string kernel;
  std::optional<int> launch;
  std::string block;  // "3" or "3,1"
  std::string thread;
  std::optional<int> warp;
  bool all = false;
};

int profile(Workspace& workspace, const SubjectOptions& what, const ProfileOptions& options);
int trace(Workspace& workspace, const SubjectOptions& what, const TraceOptions& options);

}  // namespace profiler
