#include "records.hpp"

#include <fcntl.h>
#include <sys/time.h>
#include <sys/uio.h>
#include <ucontext.h>
#include <unistd.h>

#include <charconv>
#include <csignal>
#include <cstdlib>
#include <img/files.hpp>
#include <sys/stack.hpp>

namespace harness::detail {
namespace {

const char* folder = nullptr;
int records_fd = -1;

void record_stack(const void* interrupted_at) {
  const sys::Stack stack = sys::Stack::here(interrupted_at);
  for (int i = 0; i < stack.size; ++i) {
    char digits[16];
    const char* end = std::to_chars(digits, digits + sizeof digits, stack.offsets[i], 16).ptr;
    record(sys::protocol::frame, {digits, static_cast<std::size_t>(end - digits)});
  }
}

void on_fatal_signal(int number, siginfo_t* /*info*/, void* context) {
  const mcontext_t& registers = static_cast<ucontext_t*>(context)->uc_mcontext;
#ifdef __x86_64__
  const auto address = registers.gregs[REG_RIP];
#else
  const auto address = registers.pc;
#endif
  record_stack(reinterpret_cast<void*>(address));  // NOLINT(performance-no-int-to-ptr)
  raise(number);  // the handler is gone by now, so this one is fatal
}

}  // namespace

void open_records() {
  folder = std::getenv(sys::protocol::folder_variable);
  if (folder == nullptr) return;
  const std::string path = std::string(folder) + "/" + sys::protocol::records_file;
  records_fd = open(path.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_APPEND | O_CLOEXEC, 0666);
  std::atexit([] { record_stack(nullptr); });
}

void record(sys::protocol::Kind kind, std::string_view text) {
  char end = '\0';
  const iovec parts[] = {{&kind, 1}, {const_cast<char*>(text.data()), text.size()}, {&end, 1}};
  [[maybe_unused]] const auto written = writev(records_fd, parts, 3);
}

void record_picture(const std::string& name, const img::Image8& picture) {
  if (folder == nullptr) return;
  img::write_png(std::string(folder) + "/" + name + ".png", picture);
  record(sys::protocol::picture, name);
}

void arm_signal_handlers() {
  if (folder == nullptr) return;  // perhaps under a debugger, which wants the signals and the time
  static char spare_stack[1 << 18];  // endless recursion leaves no room on the usual one
  const stack_t stack{spare_stack, 0, sizeof spare_stack};
  sigaltstack(&stack, nullptr);
  struct sigaction action {};
  action.sa_sigaction = on_fatal_signal;
  action.sa_flags = SA_SIGINFO | SA_ONSTACK | SA_RESETHAND;
  for (const int number : {SIGSEGV, SIGBUS, SIGILL, SIGTRAP, SIGABRT, SIGPROF}) {
    sigaction(number, &action, nullptr);
  }
  // PoCL handles SIGFPE itself, because dividing by zero in an OpenCL kernel is no crash.
  static const int fpe_handled_once = sigaction(SIGFPE, &action, nullptr);
  static_cast<void>(fpe_handled_once);

  // Processor time, so that a busy machine does not make a right answer look endless.
  const char* limit = std::getenv(sys::protocol::time_limit_variable);
  itimerval timer{};
  timer.it_value.tv_sec =
      limit != nullptr ? std::atoi(limit) : sys::protocol::default_time_limit_seconds;
  setitimer(ITIMER_PROF, &timer, nullptr);
}

}  // namespace harness::detail
