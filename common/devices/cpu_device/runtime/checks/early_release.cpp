#include "checks/early_release.hpp"

#include <fmt/core.h>

#include <exception>
#include <utility>

#include "checks/stream_races.hpp"
#include "core/findings.hpp"

namespace cpu_device::detail {
namespace {

auto& used_objects = *new std::vector<std::uint64_t>;

// A program that is leaving after an error no longer wants the results of its work.
bool is_giving_up() {
  return std::uncaught_exceptions() > 0 || trial().has_injected_failure || has_faulted();
}

std::optional<std::string> find_pending_user(const Allocation& allocation) {
  const Ranges::Range all{allocation.base, allocation.base + allocation.bytes};
  return find_pending_work([&](const Work& work) {
    const auto& [reads, writes, atomic_reads, atomic_writes] = work.footprint;
    return work.role != Work::Role::allocation &&
           (reads.overlap(all) || writes.overlap(all) || atomic_reads.overlap(all) ||
            atomic_writes.overlap(all));
  });
}

}  // namespace

void note_object_use(std::uint64_t object) {
  if (is_unchecked()) return;  // when a kernel runs on several threads
  if (std::find(used_objects.begin(), used_objects.end(), object) == used_objects.end())
    used_objects.push_back(object);
}

std::vector<std::uint64_t> take_used_objects() { return std::exchange(used_objects, {}); }

void check_object_release(std::uint64_t object, const char* kind) {
  const auto user = find_pending_work([&](const Work& work) {
    return std::count(work.objects.begin(), work.objects.end(), object) > 0;
  });
  if (!user || is_giving_up()) return;
  report(Check::early_release, current_call().stack,
         fmt::format("{} destroyed while queued work uses it", kind),
         fmt::format("{} may still be using the {}, and {} is not bound to wait for that. Call "
                     "cudaStreamSynchronize or cudaDeviceSynchronize first",
                     *user, kind, current_call().function));
}

void check_memory_release(const Allocation& allocation) {
  const auto user = find_pending_user(allocation);
  if (!user || is_giving_up()) return;
  report(Check::early_release, current_call().stack, "memory freed while queued work uses it",
         fmt::format("{} may still be using {}, and cudaFree does not wait when the memory is "
                     "stream-ordered. Use cudaFreeAsync in that stream, or synchronise the stream "
                     "first",
                     *user, describe(allocation)));
}

void check_heap_release(const void* block) {
  const std::lock_guard lock(runtime_mutex());
  const Allocation* const registered = registered_owner(reinterpret_cast<std::uintptr_t>(block));
  const auto user = registered != nullptr ? find_pending_user(*registered) : std::nullopt;
  if (!user || is_giving_up()) return;
  report(Check::early_release, sys::Stack::here(), "memory freed while queued work uses it",
         fmt::format("{} may still be using {}. Wait for the stream and call cudaHostUnregister "
                     "before the memory's owner frees it",
                     *user, describe(*registered)));
}

}  // namespace cpu_device::detail
