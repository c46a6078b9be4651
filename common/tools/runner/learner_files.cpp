#include "learner_files.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>
#include <sys/files.hpp>
#include <sys/text.hpp>

namespace runner {

void write_learner_file(const fs::path& root, const fs::path& file, const std::string& content) {
  const fs::path temp_folder = root / ".workbook" / "tmp";
  const sys::FileLock lock(root / ".workbook" / "tmp.lock");
  fs::remove_all(temp_folder);
  fs::create_directory(temp_folder);
  try {
    sys::write_file(root / file, content, temp_folder);
  } catch (const std::system_error& error) {
    if (error.code() != std::errc::cross_device_link) throw;
    sys::write_file(root / file, content);  // exercises/ is a link or a mount
  }
}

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
  write_learner_file(root, copy, sys::read_file(file));
  return copy;
}

}  // namespace runner
