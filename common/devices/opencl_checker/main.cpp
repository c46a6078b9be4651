// opencl-checker: answers the recorder's requests, on the socket that is its standard input.
//
// It is a process of its own so that nothing a wrong kernel does can harm the tests. If it cannot
// go on, it says why on standard error and ends.
#include <fmt/core.h>
#include <sys/time.h>
#include <unistd.h>

#include <cpu_device/checks.hpp>
#include <cstdlib>
#include <ocl_checker/encoding.hpp>
#include <sys/protocol.hpp>

#include "compile/compile.hpp"
#include "run/launch.hpp"

namespace {

using namespace ocl_checker;

// A launch gets the processor time of a whole trial. Then SIGPROF ends this process.
void start_time_limit() {
  const char* limit = std::getenv(sys::protocol::time_limit_variable);
  itimerval timer{};
  timer.it_value.tv_sec =
      limit != nullptr ? std::atoi(limit) : sys::protocol::default_time_limit_seconds;
  setitimer(ITIMER_PROF, &timer, nullptr);
}

Report answer(Request request) {
  start_time_limit();
  const Compiled& compiled = compile_once(request.source);
  if (request.kernel.empty() || !compiled.obstacle.empty()) return {compiled.obstacle};
  return check_launch(std::move(request), compiled);
}

}  // namespace

int main() {
  // These are for a user's own CUDA programs, and would switch checks off in silence.
  unsetenv(cpu_device::allow_variable);
  unsetenv(cpu_device::unchecked_variable);
  try {
    while (std::optional<Request> request = receive<Request>(STDIN_FILENO)) {
      Report report = answer(std::move(*request));
      send(STDIN_FILENO, report);
    }
    return 0;
  } catch (const std::exception& error) {
    fmt::print(stderr, "{}\n", error.what());
    return 1;
  }
}
