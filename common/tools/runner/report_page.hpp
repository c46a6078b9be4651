// The web page that shows a verdict's pictures: what went wrong, or what a pass made of a scene.
#pragma once

#include "execute.hpp"

namespace runner {

// Whose answer was checked. The solution has a page of its own, so that the learner's stays.
enum class Author { learner, solution };

// Writes build/report/NAME.html or NAME-solution.html with its pictures, and returns its path
// relative to `root`. A verdict without pictures removes them instead, and returns nothing.
fs::path update_report_page(const fs::path& root, const Exercise& exercise, const Verdict& verdict,
                            int seed, Author author = Author::learner);

// For when the page's verdict no longer holds, so that no stale page misleads.
void remove_report_page(const fs::path& root, const Exercise& exercise,
                        Author author = Author::learner);

}  // namespace runner
