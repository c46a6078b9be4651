// The way in for every load and store of host code, and for those that libraries make for it.
#pragma once

#include "checks/access.hpp"
#include "checks/host_signals.hpp"
#include "checks/unwritten_downloads.hpp"
#include "state/variables.hpp"

namespace cpu_device::detail {

__attribute__((always_inline)) inline void check_host(const void* pointer, std::size_t bytes,
                                                      HostUse use, const void* instruction) {
  const auto address = reinterpret_cast<std::uintptr_t>(pointer);
  const bool is_write = use == HostUse::write;
  if (bytes == 0) return;
  if (may_be_unwritten_download(address, bytes)) examine_downloaded(address, bytes, use);
  if (!is_write && has_host_signals) note_host_read(address, bytes);
  if (slot_owner(address) == nullptr && !has_registered_memory && !may_be_stand_in(address) &&
      host_function_footprint == nullptr) {
    return;
  }
  examine_host_access({{bytes, is_write}, address, instruction});
}

}  // namespace cpu_device::detail

// The instruction of host code that called a hook.
#define CPU_DEVICE_CALLER __builtin_return_address(0)
