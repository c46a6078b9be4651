// Checks that what is written about the code is still true of it.
#pragma once

#include "catalog.hpp"

namespace runner {

// Each returns one line for each fault that it finds.

// Every relative link and its anchor exists, and every C or C++ listing names the file that it
// comes from and is in that file.
Words markdown_faults(const fs::path& root, const fs::path& page);

// The above, and: the lesson's length, that it sets every exercise, and that each exercise has its
// anchor, its hints, and a starter that points to the lesson.
Words lesson_faults(const fs::path& root, const Catalog& catalog, const Chapter& chapter);

}  // namespace runner
