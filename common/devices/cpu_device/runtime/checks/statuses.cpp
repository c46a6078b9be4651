#include "checks/statuses.hpp"

#include <fmt/core.h>
#include <pthread.h>

#include <list>
#include <utility>

#include "core/findings.hpp"

namespace cpu_device::detail {
namespace {

constexpr std::size_t most_unread_statuses = 256;

struct UnreadStatus {
  Trial::RefusedCall refused;
  pthread_t thread;
  StatusUse use;  // what last became of it

  bool is_mine(StatusUse wanted) const {
    return use == wanted && pthread_equal(thread, pthread_self()) != 0;
  }
};

auto& unread_statuses = *new std::list<UnreadStatus>;

void change_latest(int status, StatusUse from, StatusUse to) {
  for (auto entry = unread_statuses.rbegin(); entry != unread_statuses.rend(); ++entry) {
    if (!entry->is_mine(from) || entry->refused.refusal.error != status) continue;
    entry->use = to;
    return;
  }
}

void report_unread(const UnreadStatus& unread) {
  const auto& [call, refusal] = unread.refused;
  if (call.function == std::string_view(launch_function)) {
    return report(Check::unchecked_launch, call.stack, "launch refused, and nobody asked why",
                  fmt::format("{}. Only cudaGetLastError() after the launch would have told you",
                              refusal.reason));
  }
  report(Check::unchecked_call, call.stack,
         fmt::format("{} refused, and nobody asked why", call.function),
         fmt::format("{}. The call did nothing and returned {}, which the program {}. Correct the "
                     "call, and compare the status of every call with {}",
                     refusal.reason, error_name(call.function, refusal.error),
                     unread.use == StatusUse::stored ? "stored and never read" : "ignored",
                     is_fft_function(call.function) ? "CUFFT_SUCCESS" : "cudaSuccess"));
}

}  // namespace

void note_refusal(const Trial::RefusedCall& refused) {
  unread_statuses.remove_if([](const auto& entry) { return entry.is_mine(StatusUse::returned); });
  const bool is_launch = refused.call.function == std::string_view(launch_function);
  // After a failure that a test has arranged, destructors meet objects that were never made.
  const bool is_cleanup = trial().has_injected_failure && !is_launch;
  if (has_sticky_error() || refused.call.needs_no_check || is_cleanup) return;
  if (unread_statuses.size() == most_unread_statuses) return;
  unread_statuses.push_back(
      {refused, pthread_self(), is_launch ? StatusUse::discarded : StatusUse::returned});
}

void note_status_use(int status, StatusUse use) {
  const std::lock_guard lock(runtime_mutex());
  if (use == StatusUse::read) {
    unread_statuses.remove_if([&](const UnreadStatus& entry) {
      return entry.is_mine(StatusUse::stored) && entry.refused.refusal.error == status;
    });
  } else if (use == StatusUse::returned) {
    change_latest(status, StatusUse::stored, use);
  } else {
    change_latest(status, StatusUse::returned, use);
  }
}

void note_last_error_read() {
  unread_statuses.remove_if([](const UnreadStatus& entry) {
    return entry.is_mine(entry.use) && !is_fft_function(entry.refused.call.function);
  });
}

void excuse_latest(std::string_view function) {
  const auto latest = std::find_if(
      unread_statuses.rbegin(), unread_statuses.rend(),
      [&](const UnreadStatus& entry) { return entry.refused.call.function == function; });
  if (latest != unread_statuses.rend()) unread_statuses.erase(std::next(latest).base());
}

void report_unread_statuses() {
  for (const UnreadStatus& unread : std::exchange(unread_statuses, {})) {
    if (unread.use != StatusUse::returned) report_unread(unread);
  }
}

void forget_unread_statuses() { unread_statuses.clear(); }

}  // namespace cpu_device::detail
