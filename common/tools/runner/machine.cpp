#include "machine.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/statvfs.h>
#include <unistd.h>

#include <cctype>
#include <csignal>
#include <cstdlib>
#include <cstring>
#include <future>
#include <mutex>
#include <sys/text.hpp>

#include "limits.hpp"

namespace runner {
namespace {

constexpr std::size_t mebibyte = std::size_t{1} << 20;
constexpr std::size_t gibibyte = std::size_t{1} << 30;
constexpr std::size_t disk_bytes_needed = 16 * mebibyte;
constexpr int open_files_needed = 64;
constexpr int processes_needed = 24;

constexpr const char* no_processes =
    "no more processes can be started. End some, or raise `ulimit -u` or the container's limit.";

bool is_disk_full(int error) { return error == ENOSPC || error == EDQUOT; }

std::string disk_problem(const fs::path& folder, const char* purpose) {
  std::string name = folder / ".workbook-XXXXXX";
  const int file = mkostemp(name.data(), O_CLOEXEC);
  if (file < 0 && !is_disk_full(errno)) {
    return fmt::format("no file can be made in {}, {}: {}.", folder.string(), purpose,
                       std::strerror(errno));
  }
  bool is_full = file < 0;
  if (file >= 0) {
    unlink(name.c_str());
    // Only allocating sees a quota, and not every file system can do it.
    struct statvfs disk {};
    if (fallocate(file, 0, 0, disk_bytes_needed) != 0) {
      is_full = is_disk_full(errno) || (fstatvfs(file, &disk) == 0 && disk.f_blocks > 0 &&
                                        disk.f_bavail * disk.f_frsize < disk_bytes_needed);
    }
    close(file);
  }
  if (!is_full) return "";
  return fmt::format("there is no space left in {}, {}. Free some space on that disk.",
                     folder.string(), purpose);
}

bool is_limit_below(decltype(RLIMIT_AS) resource, rlim_t needed) {
  rlimit limit{};
  return getrlimit(resource, &limit) == 0 && limit.rlim_cur < needed;
}

std::string address_space_problem(std::size_t bytes) {
  void* range = mmap(nullptr, bytes, PROT_READ | PROT_WRITE,
                     MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (range != MAP_FAILED) {
    munmap(range, bytes);
    return "";
  }
  const char* remedy = "Set vm.overcommit_memory to 0.";
  if (is_limit_below(RLIMIT_DATA, RLIM_INFINITY)) remedy = "Lift `ulimit -d`.";
  if (is_limit_below(RLIMIT_AS, RLIM_INFINITY)) remedy = "Lift `ulimit -v`.";
  return fmt::format("{} GiB of addresses (not memory) are needed, and cannot be reserved. {}",
                     bytes / gibibyte, remedy);
}

// Threads count against the same limits as processes.
bool can_start_processes() {
  std::vector<std::future<void>> threads;
  std::promise<void> done;  // its destructor lets them go
  const std::shared_future<void> wait_for_all = done.get_future();
  try {
    while (threads.size() < processes_needed) {
      threads.push_back(std::async(std::launch::async, [wait_for_all] { wait_for_all.wait(); }));
    }
  } catch (const std::system_error&) {
    return false;
  }
  return true;
}

std::string resource_problem(const fs::path& folder, std::size_t address_bytes) {
  static std::mutex one_at_a_time;  // or the probes would use up what they look for
  const std::lock_guard lock(one_at_a_time);
  if (is_limit_below(RLIMIT_FSIZE, disk_bytes_needed))
    return "`ulimit -f` allows only small files. Lift it.";
  if (is_limit_below(RLIMIT_NOFILE, open_files_needed))
    return "`ulimit -n` allows too few open files. Raise it.";
  const char* temp = std::getenv("TMPDIR");
  for (const std::string& problem :
       {disk_problem(temp != nullptr && *temp != '\0' ? temp : "/tmp",
                     "the folder for temporary files (TMPDIR)"),
        disk_problem(folder, "where the workbook builds"), address_space_problem(address_bytes)}) {
    if (!problem.empty()) return problem;
  }
  return can_start_processes() ? "" : no_processes;
}

// We ourselves stop a program only at a limit, and the outcome then says so.
std::string kill_problem(const sys::Outcome& outcome, const char* who) {
  if (outcome.end != sys::Outcome::End::signalled) return "";
  if (outcome.code == SIGXCPU) return fmt::format("`ulimit -t` stopped {}. Lift it.", who);
  if (outcome.code != SIGKILL && outcome.code != SIGTERM) return "";
  return fmt::format(
      "something killed {}, perhaps because memory ran out. Close other programs, and try again.",
      who);
}

// "FILE:12:" or "FILE(12)" begins a message that may quote the answer, as an indented line does.
bool may_quote_answer(const std::string& line) {
  const std::size_t end = line.find_first_of(":(");
  return sys::starts_with(line, " ") ||
         (end != std::string::npos && std::isdigit(static_cast<unsigned char>(line[end + 1])) != 0);
}

// The compiler that we start is only a driver, which reports what became of its own children.
std::string problem_in_output(const std::string& output) {
  constexpr const char* killed =
      "something killed the compiler, perhaps because memory ran out. Close other programs, and "
      "try again.";
  constexpr const char* missing =
      "the compiler cannot be started. `./workbook doctor` looks for it.";
  constexpr std::pair<const char*, const char*> symptoms[] = {
      {"Killed signal terminated", killed},
      {"Terminated signal terminated", killed},
      {"execute command: Killed", killed},
      {"terminated with signal 9", killed},
      {"died due to signal 9", killed},
      {"Cannot allocate memory", "the machine is out of memory. Close other programs."},
      {"No space left on device", "a disk is full. Free some space."},
      {"Resource temporarily unavailable", no_processes},
      {"cannot start ", missing},
      {"cannot execute ", missing}};
  for (const std::string& line : sys::split(output, '\n')) {
    for (const auto& [symptom, problem] : symptoms) {
      if (sys::contains(line, symptom) && !may_quote_answer(line))
        return fmt::format("{}\n  {}", problem, line);
    }
  }
  return "";
}

// PoCL compiles each kernel in a folder of its cache.
std::string kernel_cache_problem() {
  for (const auto& [variable, below] :
       {std::pair{"POCL_CACHE_DIR", ""}, {"XDG_CACHE_HOME", "/pocl"}, {"HOME", "/.cache/pocl"}}) {
    const char* value = std::getenv(variable);
    if (value == nullptr || *value == '\0') continue;
    const fs::path folder = value + std::string(below);
    std::error_code ignored;
    if (!fs::is_directory(folder, ignored)) break;
    return disk_problem(folder, "where PoCL compiles kernels (POCL_CACHE_DIR)");
  }
  return "";
}

}  // namespace

std::string machine_problem_of_build(const sys::Outcome& outcome, const fs::path& folder) {
  if (ran_away_with_memory(outcome)) return "";
  std::string problem = resource_problem(folder, 2 * gibibyte);
  if (problem.empty()) problem = kill_problem(outcome, "the compiler");
  return problem.empty() ? problem_in_output(outcome.output) : problem;
}

std::string machine_problem_of_run(const sys::Outcome& outcome, const fs::path& folder, Api api) {
  if (ran_away_with_memory(outcome)) return "";
  // The CPU device reserves this much, and it checks OpenCL's kernels too.
  constexpr std::size_t reserved_bytes = 260 * gibibyte;
  std::string problem = resource_problem(folder, reserved_bytes + memory_limit_gib * gibibyte);
  if (problem.empty()) problem = kill_problem(outcome, "the program");
  return problem.empty() && api == Api::opencl ? kernel_cache_problem() : problem;
}

std::string machine_problem_of(const std::exception& error) {
  if (dynamic_cast<const MachineError*>(&error) != nullptr) return error.what();
  const auto* refusal = dynamic_cast<const std::system_error*>(&error);
  const int number = refusal != nullptr ? refusal->code().value() : 0;
  std::string problem;
  if (number == EAGAIN || number == ENOMEM ||
      dynamic_cast<const std::bad_alloc*>(&error) != nullptr) {
    problem = address_space_problem(2 * gibibyte);  // a thread needs addresses for its stack
    if (problem.empty())
      problem = number == EAGAIN ? no_processes : "the machine is out of memory.";
  } else if (is_disk_full(number) || number == EMFILE || number == ENFILE || number == EIO) {
    problem = error.what();
  }
  return problem;
}

}  // namespace runner
