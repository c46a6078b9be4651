#include "checker_process.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <ocl_checker/encoding.hpp>
#include <sys/protocol.hpp>
#include <sys/text.hpp>
#include <utility>

namespace ocl_recorder {

#ifndef OPENCL_CHECKER_PROGRAM

void send_to_checker(ocl_checker::Request& /*request*/) {}

ocl_checker::Report checkers_report() {
  return {"this build tree was configured without clang 15 or later"};
}

#else

namespace {

struct CheckerProcess {
  pid_t id = 0;
  int socket = -1;
  int complaints = -1;  // its standard error
  int start_error = 0;
};
CheckerProcess checker_process;

CheckerProcess start_checker() {
  CheckerProcess started;
  int sockets[2] = {-1, -1};
  int pipe_ends[2] = {-1, -1};
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, sockets) != 0 ||
      pipe2(pipe_ends, O_CLOEXEC | O_NONBLOCK) != 0) {
    started.start_error = errno;
  } else {
    posix_spawn_file_actions_t streams;
    posix_spawn_file_actions_init(&streams);
    posix_spawn_file_actions_adddup2(&streams, sockets[1], STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&streams, pipe_ends[1], STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&streams, pipe_ends[1], STDERR_FILENO);
    std::string program = OPENCL_CHECKER_PROGRAM;
    char* const words[] = {program.data(), nullptr};
    started.start_error = posix_spawn(&started.id, words[0], &streams, nullptr, words, environ);
    posix_spawn_file_actions_destroy(&streams);
  }
  close(sockets[1]);
  close(pipe_ends[1]);
  started.socket = sockets[0];
  started.complaints = pipe_ends[0];
  return started;
}

// What depends on the machine must not let an answer pass.
ocl_checker::Report checker_failure(const std::string& cause) {
  return {"", {{"", sys::protocol::checks_cannot_run, cause}}};
}

ocl_checker::Report explain_end(const CheckerProcess& ended) {
  if (ended.start_error != 0)
    return checker_failure(
        fmt::format("{}: {}", OPENCL_CHECKER_PROGRAM, strerror(ended.start_error)));
  int status = 0;
  waitpid(ended.id, &status, 0);
  const int signal = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
  if (signal == SIGPROF) raise(SIGPROF);  // the kernel would not end on the driver either
  if (signal == SIGSEGV || signal == SIGABRT) return {"the checker crashed"};

  std::string said(4096, '\0');
  said.resize(std::max<ssize_t>(read(ended.complaints, said.data(), said.size()), 0));
  const std::string lacking = sys::between(said, "does not support ", ";");
  if (!lacking.empty()) return {"the checker lacks " + sys::trim(lacking)};
  return checker_failure(signal != 0 ? strsignal(signal) : sys::trim(said));
}

}  // namespace

void send_to_checker(ocl_checker::Request& request) {
  if (checker_process.socket < 0) checker_process = start_checker();
  ocl_checker::send(checker_process.socket, request);
}

ocl_checker::Report checkers_report() {
  if (auto report = ocl_checker::receive<ocl_checker::Report>(checker_process.socket))
    return std::move(*report);
  const CheckerProcess ended = std::exchange(checker_process, {});
  close(ended.socket);
  ocl_checker::Report report = explain_end(ended);
  close(ended.complaints);
  return report;
}

#endif

}  // namespace ocl_recorder
