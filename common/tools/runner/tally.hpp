// Counts verdicts.
#pragma once

#include <fmt/core.h>

#include "basics.hpp"

namespace runner {

struct Tally {
  void add(Status status) {
    if (status == Status::skipped) {
      ++skipped;
    } else {
      ++(status == Status::passed ? passed : failed);
    }
  }

  std::string text() const {
    return fmt::format("{} passed, {} failed, {} skipped", passed, failed, skipped);
  }

  // Skips fail nothing, but when nothing at all could run, the environment is at fault.
  int exit_status() const {
    if (failed > 0) return exit_failed;
    return passed > 0 ? exit_passed : exit_unusable;
  }

  int passed = 0;
  int failed = 0;
  int skipped = 0;
};

}  // namespace runner
