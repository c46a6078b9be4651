// What the commands that run a whole program share.
#pragma once

#include <fmt/core.h>

#include <cstring>
#include <sys/process.hpp>

#include "commands.hpp"

namespace runner {

// The GPU if there is one.
inline Target best_target(Workspace& workspace, Api api) {
  const Targets& targets = workspace.targets(api);
  if (targets.list.empty()) {
    throw std::runtime_error(targets.why_none + ". See `./workbook doctor`");
  }
  return targets.list.back();
}

bool is_source_file(const fs::path& file);

// The compiler's messages go to standard error. Returns whether it has built.
bool build_program(Tree& tree, const RunOptions& options, const fs::path& program);

// Says so if the program crashes.
inline sys::Outcome run_program(const sys::Command& command) {
  sys::Outcome outcome = sys::run(command);
  if (outcome.end == sys::Outcome::End::signalled) {
    fmt::print(stderr, "The program crashed: {}.\n", strsignal(outcome.code));
  }
  return outcome;
}

}  // namespace runner
