#include <algorithm>
#include <cpu_device/inspect.hpp>

#include <fmt/core.h>
#include <unistd.h>

#include <stdexcept>
#include <sys/text.hpp>

#include "checks/leaks.hpp"
#include "checks/shadow.hpp"
#include "checks/unwritten_downloads.hpp"
#include "core/findings.hpp"
#include "entry/serve.hpp"
#include "execute/capture.hpp"
#include "execute/submit.hpp"
#include "state/arena.hpp"
#include "state/kernel_output.hpp"
#include "state/timeline.hpp"

namespace cpu_device {
using namespace detail;

namespace {

// A test that misspells a name would otherwise count no calls, and pass.
const std::string& known_function(const std::string& name) {
  const auto names = sys::split(CPU_DEVICE_FUNCTIONS, ' ');
  if (name == launch_function || std::count(names.begin(), names.end(), name) > 0) return name;
  throw std::invalid_argument("the test names \"" + name +
                              "\", which is no function that the CPU device counts");
}

// This library is unloaded after the program that uses it, so the program's own destructors have
// had their chance to free things.
__attribute__((destructor)) void finish_program() {
  if (!findings_are_printed()) return;
  warn_of_unflushed_output();
  check_end_of_program();
  if (findings().empty()) return;
  std::fflush(nullptr);
  _exit(1);
}

}  // namespace

void begin_trial() {
  const std::lock_guard lock(runtime_mutex());
  trial() = {};
  clear_errors();
  start_collecting_findings();
  forget_downloads();
  abandon_captures();
  forget_pending_work();
  exempt_existing_from_leak_check();
  clear_shadow();
}

void check_end_of_program() {
  const std::lock_guard lock(runtime_mutex());
  report_open_mistakes();
  if (!has_faulted()) report_leaks();  // after a fault, cudaFree fails too
}

std::vector<Finding> refusals() {
  std::vector<Finding> list;
  for (const auto& [call, refusal] : trial().refusals) {
    const bool is_launch = call.function == std::string_view(launch_function);
    list.push_back({call.stack.user_line(),
                    fmt::format("{} failed with {}", is_launch ? "the launch" : call.function,
                                error_name(call.function, refusal.error)),
                    refusal.reason});
  }
  return list;
}

const Counts& counts() { return trial().counts; }

Traffic Counts::total_traffic() const {
  Traffic total;
  for (const auto& [place, line] : traffic) {
    total.load_sectors += line.load_sectors;
    total.store_sectors += line.store_sectors;
    total.load_bytes += line.load_bytes;
    total.block_atomics += line.block_atomics;
    total.load_conflicts += line.load_conflicts;
    total.store_conflicts += line.store_conflicts;
  }
  return total;
}

void count_traffic() {
  trial().counts.traffic_is_counted = true;
  count_thread_work();
}

double simulated_ms() { return host_moment().seconds * 1e3; }

bool has_pending_work() {
  // The last bytes of a blocking upload arrive without the host's help.
  const auto counts = [](const Work& work) {
    return work.role != Work::Role::allocation &&
           !(work.role == Work::Role::blocking_call && work.is_pageable);
  };
  const std::lock_guard lock(runtime_mutex());
  return std::any_of(all_streams().begin(), all_streams().end(), [&](const auto& entry) {
    return std::any_of(entry.second.pending.begin(), entry.second.pending.end(), counts);
  });
}

int calls(const std::string& function) { return trial().calls[known_function(function)]; }

std::optional<AllocationInfo> allocation_at(const void* pointer) {
  const Allocation* found = live_holder(pointer);
  if (found == nullptr) return std::nullopt;
  return AllocationInfo{pointer_to(found->base), found->bytes, found->pitch_bytes, found->row_bytes,
                        found->origin.call.function};
}

void narrow_rows(const void* base, std::size_t row_bytes) {
  slot_owner(base)->row_bytes = row_bytes;
}

void mute_kernels(bool muted) { trial().kernels_muted = muted; }

void fail_call(const std::string& function, int nth, int error) {
  trial().injections[known_function(function)] = {nth, static_cast<cudaError_t>(error)};
}

}  // namespace cpu_device
