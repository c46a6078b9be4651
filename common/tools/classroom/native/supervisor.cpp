// workbook-supervisor USER SECONDS MEBIBYTES COMMAND...
//
// Runs a command confined, stops it at a limit, and leaves none of its processes alive. The command
// cannot touch the supervisor, which is either the first process of a sandbox or root while the
// command is USER. A USER of 0 changes nothing. The supervisor alone writes to standard error, and
// its last line is "supervisor: " and one of ended, time, memory, processes or files.
#include <fcntl.h>
#include <fmt/core.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <chrono>
#include <csignal>
#include <cstring>
#include <string>

#include "confine.hpp"
#include "usage.hpp"

namespace {

using namespace supervisor;
using Clock = std::chrono::steady_clock;

constexpr int cannot_start = 127;

class Supervisor {
 public:
  Supervisor(uid_t user, double seconds, long long memory_bytes)
      : user_(user),
        memory_bytes_(memory_bytes),
        deadline_(Clock::now() +
                  std::chrono::milliseconds(static_cast<long long>(1000 * seconds))) {
    if (user == 0 ? getpid() != 1 : getuid() != 0) throw std::runtime_error("this is no sandbox");
    sigemptyset(&signals_);
    sigaddset(&signals_, SIGCHLD);
    if (getpid() != 1) sigaddset(&signals_, SIGTERM);  // which only the command could send to 1
    sigprocmask(SIG_BLOCK, &signals_, nullptr);
    if (getpid() != 1) prctl(PR_SET_PDEATHSIG, SIGTERM);
    prctl(PR_SET_CHILD_SUBREAPER, 1);
  }

  void start(char** command) {
    child_ = fork();
    if (child_ < 0) throw std::runtime_error("cannot start a process");
    if (child_ > 0) {
      prctl(PR_SET_DUMPABLE, 0);
      return;
    }
    try {
      sigprocmask(SIG_UNBLOCK, &signals_, nullptr);
      confine(user_);
      const int complaints = fcntl(STDERR_FILENO, F_DUPFD_CLOEXEC, 0);
      dup2(open("/dev/null", O_WRONLY | O_CLOEXEC), STDERR_FILENO);
      execv(command[0], command);
      dprintf(complaints, "cannot start %s: %s\n", command[0], std::strerror(errno));
    } catch (const std::exception& error) {
      fmt::print(stderr, "{}\n", error.what());
    }
    _exit(cannot_start);
  }

  // At a limit the command itself is spared for a moment, to report what had passed until then.
  std::string watch() {
    std::string broken;
    for (int round = 1; is_running(); ++round) {
      const Usage total = measure_usage(user_);
      if (broken.empty()) {
        broken = broken_limit(total, round);
        if (!broken.empty()) deadline_ = Clock::now() + std::chrono::seconds(2);
      } else if (Clock::now() > deadline_ || total.memory_bytes > 2 * memory_bytes_) {
        break;
      }
      if (broken.empty()) continue;
      for (const pid_t pid : total.processes) {
        if (pid != child_) kill(pid, SIGKILL);
      }
    }
    return broken.empty() ? "ended" : broken;
  }

  // One call ends them all, however fast they multiply.
  ~Supervisor() {
    if (getpid() == 1) {
      kill(-1, SIGKILL);
    } else if (fork() == 0) {
      if (setuid(user_) == 0) kill(-1, SIGKILL);
      _exit(0);
    }
    if (child_ > 0) kill(child_, SIGKILL);  // it may not have changed its user yet
    while (wait(nullptr) > 0) {
    }
  }
  Supervisor(const Supervisor&) = delete;
  Supervisor& operator=(const Supervisor&) = delete;

 private:
  bool is_running() {
    const timespec pause{0, 20'000'000};
    if (sigtimedwait(&signals_, nullptr, &pause) == SIGTERM) throw std::runtime_error("stopped");
    int status = 0;
    for (pid_t pid = 0; (pid = waitpid(-1, &status, WNOHANG)) > 0;) {
      if (pid != child_) continue;
      child_ = 0;
      if (WIFEXITED(status) && WEXITSTATUS(status) == cannot_start) {
        throw std::runtime_error("the command did not start");
      }
      return false;
    }
    return true;
  }

  std::string broken_limit(const Usage& total, int round) {
    // Between a fork and its exec, memory counts twice.
    rounds_over_memory_ = total.memory_bytes > memory_bytes_ ? rounds_over_memory_ + 1 : 0;
    if (total.threads > most_threads) return "processes";
    if (rounds_over_memory_ > 1) return "memory";
    if (round % 5 == 0 && is_too_full(std::filesystem::current_path())) return "files";
    return Clock::now() > deadline_ ? "time" : "";
  }

  uid_t user_;
  long long memory_bytes_;
  Clock::time_point deadline_;
  sigset_t signals_{};
  pid_t child_ = 0;
  int rounds_over_memory_ = 0;
};

}  // namespace

int main(int argc, char** argv) {
  try {
    if (argc < 5)
      throw std::runtime_error("usage: workbook-supervisor USER SECONDS MEBIBYTES COMMAND...");
    Supervisor supervisor(std::stoul(argv[1]), std::stod(argv[2]), std::stoll(argv[3]) << 20);
    supervisor.start(argv + 4);
    fmt::print(stderr, "supervisor: {}\n", supervisor.watch());
    return 0;
  } catch (const std::exception& error) {
    fmt::print(stderr, "{}\n", error.what());
    return 2;
  }
}
