#include "usage.hpp"

#include <unistd.h>

#include <algorithm>
#include <fstream>
#include <string>
#include <sys/text.hpp>

#include "confine.hpp"

namespace supervisor {
namespace {

namespace fs = std::filesystem;

// Processes end while they are being counted, so no error is one.
std::vector<fs::path> numbered_entries(const fs::path& folder) {
  std::vector<fs::path> entries;
  std::error_code error;
  for (fs::directory_iterator at(folder, error), end; at != end; at.increment(error)) {
    if (std::isdigit(at->path().filename().c_str()[0]) != 0) entries.push_back(at->path());
  }
  return entries;
}

struct TaskUsage {
  long long user = -1;
  long long threads = 0;
  long long bytes = 0;
};

TaskUsage usage_of(const fs::path& task) {
  TaskUsage usage;
  std::ifstream status(task / "status");
  for (std::string line; std::getline(status, line);) {
    const auto number = [&] { return std::atoll(line.c_str() + line.find(':') + 1); };
    if (sys::starts_with(line, "Uid:")) usage.user = number();
    if (sys::starts_with(line, "Threads:")) usage.threads = number();
    for (const char* field : {"RssAnon:", "RssShmem:", "VmSwap:", "VmPTE:"}) {
      if (sys::starts_with(line, field)) usage.bytes += 1024 * number();
    }
  }
  return usage;
}

}  // namespace

Usage measure_usage(uid_t user) {
  Usage total;
  for (const fs::path& process : numbered_entries("/proc")) {
    const pid_t pid = std::stoi(process.filename());
    if (pid == getpid()) continue;
    TaskUsage usage = usage_of(process);
    if (user != 0 && usage.user != user) continue;
    if (usage.bytes == 0) {  // as it seems once the first thread has ended
      for (const fs::path& task : numbered_entries(process / "task")) {
        usage.bytes = std::max(usage.bytes, usage_of(task).bytes);
      }
    }
    total.processes.push_back(pid);
    total.threads += static_cast<int>(usage.threads);
    total.memory_bytes += usage.bytes;
  }
  return total;
}

bool is_too_full(const fs::path& folder) {
  constexpr int most_files = 2000;
  int files = 0;
  std::uintmax_t bytes = 0;
  std::error_code error;
  for (fs::recursive_directory_iterator at(folder, error), end; at != end; at.increment(error)) {
    if (!at->is_symlink(error) && at->is_regular_file(error)) {
      const std::uintmax_t size = at->file_size(error);
      if (!error) bytes += size;
    }
    if (++files > most_files || bytes >= most_file_bytes) return true;
  }
  return error == std::errc::permission_denied || error == std::errc::filename_too_long;
}

}  // namespace supervisor
