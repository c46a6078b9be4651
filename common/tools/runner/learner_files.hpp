// Writes the learner's answers, progress and backups.
#pragma once

#include "basics.hpp"

namespace runner {

// Replaces `file`, which is relative to `root`. If the runner is killed meanwhile, its temporary
// file stays in .workbook, where the next write removes it.
void write_learner_file(const fs::path& root, const fs::path& file, const std::string& content);

// Copies `file` to .workbook/backups/STEM-NUMBER.EXTENSION, with a number higher than any there,
// and returns that path relative to `root`. Backups are never removed or overwritten.
fs::path back_up(const fs::path& root, const fs::path& file);

}  // namespace runner
