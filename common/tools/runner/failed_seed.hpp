// The seed of an exercise's latest failed check, with which `trace` and `profile` repeat it.
#pragma once

#include <optional>

#include "catalog.hpp"

namespace runner {

void keep_failed_seed(const fs::path& root, const Exercise& exercise, int seed);
std::optional<int> failed_seed(const fs::path& root, const Exercise& exercise);

}  // namespace runner
