#include "failed_seed.hpp"

#include <fstream>
#include <sys/files.hpp>

namespace runner {
namespace {

fs::path seed_file(const fs::path& root, const Exercise& exercise) {
  return root / "build" / "failed-seeds" / exercise.name;
}

}  // namespace

void keep_failed_seed(const fs::path& root, const Exercise& exercise, int seed) {
  sys::write_file(seed_file(root, exercise), std::to_string(seed) + "\n");
}

std::optional<int> failed_seed(const fs::path& root, const Exercise& exercise) {
  int seed = 0;
  if (std::ifstream(seed_file(root, exercise)) >> seed && seed >= 0) return seed;
  return std::nullopt;
}

}  // namespace runner
