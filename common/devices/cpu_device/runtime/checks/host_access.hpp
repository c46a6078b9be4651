// The way in for every load and store of host code, and for those that libraries make for it.
#pragma once

#include "checks/access.hpp"
#include "checks/host_signals.hpp"
#include "checks/recent_writes.hpp"
#include "checks/unwritten_downloads.hpp"
#include "state/variables.hpp"

namespace cpu_device::detail {

// A volatile access counts as atomic.
__attribute__((always_inline)) inline void check_host(const void* pointer, std::size_t bytes,
                                                      HostUse use, const void* instruction,
                                                      bool is_atomic = false) {
  const auto address = reinterpret_cast<std::uintptr_t>(pointer);
  if (bytes == 0) return;
  if (may_be_unwritten_download(address, bytes)) examine_downloaded(address, bytes, use);
  if (use == HostUse::write && is_on_watched_stack(address))
    note_stack_write(address, bytes, instruction);
  if (slot_owner(address) == nullptr && !has_registered_memory && !may_be_stand_in(address) &&
      !has_host_signals && host_function == nullptr) {
    return;
  }
  examine_host_access({{bytes, use == HostUse::write, is_atomic}, address, instruction});
}

}  // namespace cpu_device::detail

// The instruction of host code that called a hook.
#define CPU_DEVICE_CALLER __builtin_return_address(0)
