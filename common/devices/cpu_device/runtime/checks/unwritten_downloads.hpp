// Bytes that nothing wrote, and that a copy has brought to the host. Only their use is a mistake.
#pragma once

#include <atomic>

#include "state/arena.hpp"

namespace cpu_device::detail {

// A copy reads bytes only to move them, as memcpy does. Any other read uses their values.
enum class HostUse { copy, read, write };

// For each row of a copy to the host, once it is there. `source` is null unless it is on the
// device.
void note_download(std::uintptr_t to, std::uintptr_t from, std::size_t bytes,
                   const Allocation* source);

// All such bytes lie in this range of addresses.
extern std::atomic<std::uintptr_t> downloads_begin;
extern std::atomic<std::uintptr_t> downloads_end;

inline bool may_be_unwritten_download(std::uintptr_t address, std::size_t bytes) {
  return address < downloads_end.load(std::memory_order_relaxed) &&
         address + bytes > downloads_begin.load(std::memory_order_relaxed);
}

void examine_downloaded(std::uintptr_t address, std::size_t bytes, HostUse use);

// For a copy that host code makes. Its unwritten bytes stay so at their new place.
void copy_downloaded(std::uintptr_t to, std::uintptr_t from, std::size_t bytes);

// The address that an assignment in progress reads from, or 0.
inline thread_local std::uintptr_t value_being_copied = 0;

void forget_downloads();

}  // namespace cpu_device::detail
