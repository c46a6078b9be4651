#include "backup.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>
#include <sys/files.hpp>
#include <sys/text.hpp>

namespace runner {

fs::path back_up(const fs::path& root, const fs::path& file) {
  const fs::path folder = fs::path(".workbook") / "backups";
  const sys::FileLock lock(root / ".workbook" / "backups.lock");
  fs::create_directories(root / folder);
  const std::string prefix = file.stem().string() + "-";
  long newest = 0;
  for (const fs::path& existing : fs::directory_iterator(root / folder)) {
    const std::string name = existing.filename();
    if (sys::starts_with(name, prefix)) {
      newest = std::max(newest, std::strtol(name.c_str() + prefix.size(), nullptr, 10));
    }
  }
  fs::path copy = folder / fmt::format("{}{:03}{}", prefix, newest + 1, file.extension().string());
  sys::write_file(root / copy, sys::read_file(file));
  return copy;
}

}  // namespace runner
