#include "limits.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <csignal>
#include <cstdlib>
#include <cstring>
#include <sys/protocol.hpp>

namespace runner {
namespace {

std::string explain_signal(int number, Api api) {
  switch (number) {
    case SIGPROF:
      return fmt::format("It was stopped after {} s of work. Is there a loop that never ends?",
                         time_limit_seconds());
    case SIGSEGV:
    case SIGBUS:
      return fmt::format(
          "It crashed by using memory that it may not. Look for a null or dangling pointer, an "
          "index far out of range, {}or endless recursion.",
          api == Api::cuda ? "a device pointer used on the host, "
                           : "a null pointer taken for a string, ");
    case SIGFPE:
      return "It crashed by dividing an integer by zero.";
    case SIGILL:
    case SIGTRAP:
      return "It crashed on an illegal instruction. Does a function end without returning its "
             "value?";
    case SIGABRT:
      return "It aborted: an assertion failed, an exception escaped, or the heap was damaged.";
    default:
      return fmt::format("It was ended by a signal: {}.", strsignal(number));
  }
}

}  // namespace

int time_limit_seconds() {
  constexpr int longest = 86400;
  const char* text = std::getenv(sys::protocol::time_limit_variable);
  if (text == nullptr) return sys::protocol::default_time_limit_seconds;
  int seconds = 0;
  const char* end = std::from_chars(text, text + std::strlen(text), seconds).ptr;
  if (*end != '\0' || seconds < 1 || seconds > longest) {
    throw std::runtime_error(fmt::format("{} is '{}', and must be whole seconds from 1 to {}",
                                         sys::protocol::time_limit_variable, text, longest));
  }
  return seconds;
}

int wall_limit_seconds() { return 12 * std::max(time_limit_seconds(), 10); }

bool ran_away_with_memory(const sys::Outcome& outcome) {
  return outcome.peak_resident_bytes >= std::size_t{1} << 30;
}

std::string explain_early_end(const sys::Outcome& outcome, Api api) {
  switch (outcome.end) {
    case sys::Outcome::End::signalled:
      if (outcome.code == SIGKILL && ran_away_with_memory(outcome)) {
        return fmt::format(
            "It took {} MiB of memory, and was killed. Is there a loop that never ends?",
            outcome.peak_resident_bytes >> 20);
      }
      return explain_signal(outcome.code, api);
    case sys::Outcome::End::timed_out:
      return fmt::format("It was still waiting after {} seconds, and was stopped.",
                         wall_limit_seconds());
    case sys::Outcome::End::out_of_memory:
      return fmt::format(
          "It took more than {} GiB of memory and was stopped. Is there a loop that "
          "never ends?",
          memory_limit_gib);
    default:
      return fmt::format(
          "It ended the program with exit({}) before the tests were over. Return, or "
          "throw an exception, instead.",
          outcome.code);
  }
}

}  // namespace runner
