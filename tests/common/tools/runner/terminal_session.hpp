// The runner on a pseudo-terminal, with the test at the keyboard.
#pragma once

#include <fcntl.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <sys/wait.h>
#include <termios.h>
#include <unistd.h>

#include <csignal>
#include <cstdlib>
#include <utility>

#include "book.hpp"

class TerminalSession {
 public:
  // `settings` are NAME=VALUE, and come after those of a terminal with colours.
  TerminalSession(const Book& book, const Words& arguments, const Words& settings = {},
                  winsize size = {24, 80, 0, 0})
      : terminal_(posix_openpt(O_RDWR | O_NOCTTY | O_CLOEXEC)) {
    REQUIRE((terminal_ >= 0 && grantpt(terminal_) == 0 && unlockpt(terminal_) == 0));
    ioctl(terminal_, TIOCSWINSZ, &size);
    Words words = book.command(arguments);
    words.insert(words.begin(), settings.begin(), settings.end());
    words.insert(words.begin(), {"env", "TERM=xterm", "NO_COLOR="});
    std::vector<char*> argv;
    for (std::string& word : words) argv.push_back(word.data());
    argv.push_back(nullptr);
    const int screen = open(ptsname(terminal_), O_RDWR | O_NOCTTY | O_CLOEXEC);
    pid_ = fork();
    if (pid_ == 0) {
      setsid();
      ioctl(screen, TIOCSCTTY, 0);
      for (const int fd : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) dup2(screen, fd);
      if (chdir(book.root.c_str()) == 0) execvp(argv[0], argv.data());
      _exit(127);
    }
    close(screen);
    REQUIRE(pid_ > 0);
  }

  ~TerminalSession() {
    if (pid_ > 0) {
      kill(pid_, SIGKILL);
      waitpid(pid_, nullptr, 0);
    }
    close(terminal_);
  }

  TerminalSession(const TerminalSession&) = delete;
  TerminalSession& operator=(const TerminalSession&) = delete;

  // What has been printed since the last call, up to the end of `text`.
  std::string read_until(const std::string& text) {
    while (!sys::contains(unread_, text) && read_more()) {
    }
    INFO("waiting for \"" << text << "\" after:\n" << unread_);
    REQUIRE(sys::contains(unread_, text));
    const std::size_t end = unread_.find(text) + text.size();
    return std::exchange(unread_, unread_.substr(end)).substr(0, end);
  }

  // Up to the list of keys, which comes last.
  std::string screen() { return read_until(" quit"); }

  void press(char key) const { REQUIRE(write(terminal_, &key, 1) == 1); }

  // As a shell reports it: 128 and the signal's number, if one ended it.
  int exit_status() {
    while (read_more()) {
    }
    REQUIRE(closed_);
    int status = 0;
    waitpid(std::exchange(pid_, 0), &status, 0);
    return WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status);
  }

  bool echoes() const {
    termios settings{};
    return tcgetattr(terminal_, &settings) == 0 && (settings.c_lflag & ECHO) != 0;
  }

 private:
  bool read_more() {
    constexpr int patience_ms = 300'000;  // it may have to wait for another runner's build
    pollfd source{terminal_, POLLIN, 0};
    if (poll(&source, 1, patience_ms) <= 0) return false;
    char chunk[4096];
    const auto count = read(terminal_, chunk, sizeof chunk);
    closed_ = count <= 0;
    if (!closed_) unread_ += sys::replace_all(std::string(chunk, count), "\r", "");
    return !closed_;
  }

  int terminal_;
  pid_t pid_ = 0;
  bool closed_ = false;
  std::string unread_;
};
