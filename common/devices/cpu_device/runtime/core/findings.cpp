#include "core/findings.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <set>
#include <sys/text.hpp>
#include <vector>

#include "core/call.hpp"

namespace cpu_device::detail {
namespace {

struct Log {
  std::vector<Finding> findings;
  std::set<std::pair<Check, const void*>> seen;
  bool printing = true;
};

auto& finding_log = *new Log;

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
  if (is_allowed(check)) return false;
  const std::lock_guard lock(runtime_mutex());
  return finding_log.seen.insert({check, instruction}).second;
}

void report(Check check, const std::string& place, const std::string& title,
            const std::string& detail) {
  if (is_unchecked()) return;
  const std::lock_guard lock(runtime_mutex());
  current_call().needs_no_check = true;
  if (is_allowed(check)) return;
  const Finding finding{place, title, detail, std::string(name_of(check))};
  for (const Finding& known : finding_log.findings) {
    if (known.place == finding.place && known.title == title) return;
  }
  finding_log.findings.push_back(finding);
  if (finding_log.printing) {
    std::fflush(stdout);
    fmt::print(stderr, "{}: {} [{}]\n  {}\n", short_place(finding.place), title, finding.check,
               detail);
  }
}

void report_call(Check check, const std::string& title, const std::string& detail) {
  report(check, current_call().stack, fmt::format("{} {}", current_call().function, title), detail);
}

void refuse_dead_handle(const char* kind) {
  const std::string detail = fmt::format("the {} was destroyed, or never created", kind);
  report_call(Check::use_after_free, fmt::format("is given a dead {}", kind), detail);
  throw Refusal{cudaErrorInvalidResourceHandle, detail};
}

void start_collecting_findings() { finding_log = {{}, {}, false}; }

bool findings_are_printed() { return finding_log.printing; }

void refuse_program(const std::string& reason, const std::string& place) {
  std::fflush(nullptr);
  fmt::print(stderr, "{}: {}\n", short_place(place), reason);
  _exit(1);
}

}  // namespace cpu_device::detail

std::vector<sys::Finding> cpu_device::findings() { return detail::finding_log.findings; }
