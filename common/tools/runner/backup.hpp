// Copies of what is about to be replaced.
#pragma once

#include "basics.hpp"

namespace runner {

// Copies `file` to .workbook/backups/STEM-NUMBER.EXTENSION, with a number higher than any there,
// and returns that path relative to `root`. Backups are never removed or overwritten.
fs::path back_up(const fs::path& root, const fs::path& file);

}  // namespace runner
