// The web page that shows a failure's pictures.
#pragma once

#include "execute.hpp"

namespace runner {

// Writes build/report/NAME.html and its pictures, and returns its path relative to `root`. A
// verdict without pictures removes them instead, so that no stale page misleads, and returns
// nothing.
fs::path update_report_page(const fs::path& root, const Exercise& exercise, const Verdict& verdict,
                            int seed);

}  // namespace runner
