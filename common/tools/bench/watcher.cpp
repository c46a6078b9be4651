#include "watcher.hpp"

#include <poll.h>
#include <pty.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <sys/text.hpp>
#include <system_error>

namespace bench {

namespace fs = std::filesystem;

Watcher::Watcher(const fs::path& solution) {
  const fs::path root = WORKBOOK_ROOT;
  const fs::path chapter = solution.parent_path().filename();
  id_ = chapter / solution.stem();
  file_ = copy_.path() / "exercises" / chapter / solution.filename();
  fs::create_directory(copy_.path() / "chapters");
  fs::copy(root / "chapters" / chapter, copy_.path() / "chapters" / chapter,
           fs::copy_options::recursive);
  save(sys::read_file(root / solution));

  runner_ = forkpty(&terminal_, nullptr, nullptr, nullptr);
  if (runner_ < 0)
    throw std::system_error(errno, std::generic_category(), "cannot open a terminal");
  if (runner_ > 0) return;
  execl(WORKBOOK_RUNNER, WORKBOOK_RUNNER, "--device", "cpu", "--root", copy_.path().c_str(),
        "watch", id_.c_str(), nullptr);
  _exit(127);
}

Watcher::~Watcher() {
  kill(runner_, SIGTERM);
  waitpid(runner_, nullptr, 0);
  close(terminal_);
}

void Watcher::read_more() {
  constexpr int patience_ms = 600'000;  // the first check builds the harness
  pollfd source{terminal_, POLLIN, 0};
  char chunk[4096];
  const auto count = poll(&source, 1, patience_ms) > 0 ? read(terminal_, chunk, sizeof chunk) : 0;
  if (count <= 0) throw std::runtime_error("watch mode gave no verdict:\n" + screen_);
  screen_.append(chunk, count);
}

void Watcher::wait_for_pass() {
  while (!sys::contains(screen_, "PASSED")) {
    if (sys::contains(screen_, " quit")) {
      throw std::runtime_error("the solution of " + id_ + " did not pass:\n" + screen_);
    }
    read_more();
  }
}

void Watcher::wait_until_idle() {
  while (!sys::contains(screen_, " quit")) read_more();
  screen_.clear();
}

}  // namespace bench
