#include "findings.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <set>
#include <sys/text.hpp>

#include "api.hpp"
#include "kernels/threads.hpp"

namespace cpu_device::detail {
namespace {

struct Log {
  std::vector<Finding> findings;
  std::set<std::pair<Check, const void*>> seen;
  bool printing = true;
};

Log& log() {
  static auto* state = new Log;
  return *state;
}

std::string_view name_of(Check check) { return check_names.at(static_cast<std::size_t>(check)); }

std::string short_place(const std::string& place) {
  const std::string here = std::filesystem::current_path().string() + "/";
  if (place.empty()) return "cpu device";
  return sys::starts_with(place, here) ? place.substr(here.size()) : place;
}

}  // namespace

bool is_unchecked() {
  static const bool unchecked = std::getenv(unchecked_variable) != nullptr;
  return unchecked;
}

bool is_allowed(Check check) {
  static const auto* allowed = [] {
    const char* names = std::getenv(allow_variable);
    return new std::vector<std::string>(sys::split(names != nullptr ? names : "", ','));
  }();
  return is_unchecked() || std::count(allowed->begin(), allowed->end(), name_of(check)) > 0;
}

bool is_first_occurrence(Check check, const void* instruction) {
  const std::lock_guard lock(runtime_mutex());
  return log().seen.insert({check, instruction}).second && !is_allowed(check);
}

void report(Check check, const sys::Stack& where, const std::string& title,
            const std::string& detail) {
  const std::lock_guard lock(runtime_mutex());
  if (is_allowed(check)) return;
  const Finding finding{where.user_line(), title, detail, std::string(name_of(check))};
  for (const Finding& known : log().findings) {
    if (known.place == finding.place && known.title == title) return;
  }
  log().findings.push_back(finding);
  if (log().printing) {
    std::fflush(stdout);
    fmt::print(stderr, "{}: {} [{}]\n  {}\n", short_place(finding.place), title, finding.check,
               detail);
  }
}

sys::Stack stack_here() {
  return sys::Stack::here().called_from(running_kernel != nullptr ? current_call().stack
                                                                  : sys::Stack{});
}

sys::Stack stack_at(const void* instruction) {
  return sys::Stack::of(instruction).called_from(current_call().stack);
}

void refuse_dead_handle(const char* kind) {
  const std::string detail = fmt::format("the {} was destroyed, or never created", kind);
  report(Check::use_after_free, current_call().stack,
         fmt::format("{} is given a dead {}", current_call().function, kind), detail);
  throw Refusal{cudaErrorInvalidResourceHandle, detail};
}

const std::vector<Finding>& findings_so_far() { return log().findings; }

void start_collecting_findings() { log() = {{}, {}, false}; }

bool findings_are_printed() { return log().printing; }

void refuse_program(const std::string& reason) {
  std::fflush(nullptr);
  fmt::print(stderr, "{}: {}\n", short_place(stack_here().user_line()), reason);
  _exit(1);
}

}  // namespace cpu_device::detail
