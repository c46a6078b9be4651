#include <sys/process.hpp>

#include <fcntl.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <chrono>
#include <csignal>
#include <cstring>
#include <fstream>
#include <system_error>

namespace sys {
namespace {

thread_local std::function<bool()> asks_to_cancel;

std::vector<std::string> environment_of(const Command& command) {
  std::vector<std::string> entries;
  for (char** entry = environ; *entry != nullptr; ++entry) {
    if (!command.environment.count(std::string(*entry, std::strcspn(*entry, "=")))) {
      entries.emplace_back(*entry);
    }
  }
  for (const auto& [name, value] : command.environment) {
    entries.push_back(std::string(name).append("=").append(value));
  }
  return entries;
}

std::vector<char*> pointers_to(const std::vector<std::string>& words) {
  std::vector<char*> pointers(words.size() + 1);
  std::transform(words.begin(), words.end(), pointers.begin(),
                 [](const std::string& word) { return const_cast<char*>(word.c_str()); });
  return pointers;
}

// Nothing allocates between fork and exec, because other threads may hold the allocator's lock.
pid_t start(const Command& command, int output_fd) {
  const auto entries = environment_of(command);
  const auto argv = pointers_to(command.argv);
  const auto envp = pointers_to(entries);
  const std::string start_error = "cannot start " + command.argv.at(0) + "\n";
  const pid_t pid = fork();
  if (pid < 0) throw std::system_error(errno, std::generic_category(), "cannot start a process");
  if (pid > 0) return pid;

  prctl(PR_SET_PDEATHSIG, SIGKILL);
  if (command.output == Output::capture) {
    setpgid(0, 0);
    dup2(output_fd, STDERR_FILENO);
  }
  if (output_fd >= 0) dup2(open("/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO);
  if (command.output != Output::inherit) {
    dup2(output_fd >= 0 ? output_fd : STDERR_FILENO, STDOUT_FILENO);
  }
  if (command.directory.empty() || chdir(command.directory.c_str()) == 0) {
    execvpe(argv[0], argv.data(), envp.data());
  }
  [[maybe_unused]] const auto written =
      write(STDERR_FILENO, start_error.data(), start_error.size());
  _exit(127);
}

std::size_t resident_bytes(pid_t pid) {
  std::size_t total_pages = 0;
  std::size_t resident_pages = 0;
  std::ifstream("/proc/" + std::to_string(pid) + "/statm") >> total_pages >> resident_pages;
  return resident_pages * sysconf(_SC_PAGESIZE);
}

bool has_ended(pid_t pid) {
  siginfo_t info{};
  return waitid(P_PID, pid, &info, WEXITED | WNOHANG | WNOWAIT) != 0 || info.si_pid != 0;
}

// Collects output until the program ends or passes a limit. False if it is cancelled first.
bool supervise(const Command& command, pid_t pid, int output_fd, Outcome& outcome) {
  using Clock = std::chrono::steady_clock;
  const auto deadline = Clock::now() + std::chrono::seconds(command.time_limit_seconds);
  auto next_question = Clock::now();
  bool is_wanted = true;
  pollfd source{output_fd, POLLIN, 0};
  char chunk[1 << 16];  // a whole pipe, so one read after the end leaves nothing behind
  for (bool ended = false; !ended && is_wanted && outcome.end == Outcome::End::exited;) {
    ended = has_ended(pid);
    if (poll(&source, 1, ended ? 0 : (source.fd < 0 ? 1 : 20)) > 0) {
      const auto count = read(output_fd, chunk, sizeof chunk);
      if (count <= 0) source.fd = -1;
      const auto room = command.output_limit_bytes - outcome.output.size();
      if (count > 0) outcome.output.append(chunk, std::min<std::size_t>(count, room));
    }
    if (!ended && command.time_limit_seconds > 0 && Clock::now() > deadline) {
      outcome.end = Outcome::End::timed_out;
    }
    if (command.memory_limit_bytes > 0 && resident_bytes(pid) > command.memory_limit_bytes) {
      outcome.end = Outcome::End::out_of_memory;
    }
    if (asks_to_cancel && Clock::now() >= next_question) {
      is_wanted = !asks_to_cancel();
      next_question = Clock::now() + std::chrono::milliseconds(20);
    }
  }
  kill(-pid, SIGKILL);
  kill(pid, SIGKILL);  // it may not have a group of its own yet
  return is_wanted;
}

}  // namespace

Outcome run(const Command& command) {
  const bool captured =
      command.output == Output::capture || command.output == Output::capture_stdout;
  int ends[2] = {-1, -1};
  if (captured && pipe2(ends, O_CLOEXEC) != 0) {
    throw std::system_error(errno, std::generic_category(), "cannot create a pipe");
  }
  Outcome outcome;
  const pid_t pid = start(command, ends[1]);
  bool is_wanted = true;
  if (captured) {
    close(ends[1]);
    is_wanted = supervise(command, pid, ends[0], outcome);
    close(ends[0]);
  }
  int status = 0;
  rusage usage{};
  while (wait4(pid, &status, 0, &usage) < 0 && errno == EINTR) {
  }
  if (!is_wanted) throw Cancelled{};
  outcome.peak_resident_bytes = static_cast<std::size_t>(usage.ru_maxrss) << 10;
  if (WIFSIGNALED(status) && outcome.end == Outcome::End::exited) {
    outcome.end = Outcome::End::signalled;
  }
  outcome.code = WIFSIGNALED(status) ? WTERMSIG(status) : WEXITSTATUS(status);
  return outcome;
}

Cancellation::Cancellation(std::function<bool()> is_unwanted) {
  asks_to_cancel = std::move(is_unwanted);
}

Cancellation::~Cancellation() { asks_to_cancel = nullptr; }

}  // namespace sys
