// The findings about a single access, which global, shared and host memory have in common.
#pragma once

#include <functional>

#include "access.hpp"
#include "core/findings.hpp"

namespace cpu_device::detail {

// "thread 1 of block 0 read " followed by `what`.
std::string describe_access(const Access& access, const std::string& what);
std::string target_of(const Access& access, const Allocation& allocation);

// The title follows "read" or "write"; the detail follows who did it.
void report_access(Check check, const Access& access, const char* title,
                   const std::function<std::string()>& make_detail);

// Reports an access that is not inside a live allocation.
bool is_inside(const Access& access, const Allocation& allocation);

// Whether any byte of the value has been written. `flags` belong to the start of the allocation.
bool is_partly_written(const Access& access, const Allocation& allocation,
                       const std::uint8_t* flags);

// The bytes for an access that strays in memory which is not the arena's.
std::byte* nowhere();

// `allocation` is null for a thread's own memory.
[[noreturn]] void stop_at_misaligned(const Access& access, const Allocation* allocation);

// For an address that belongs to no memory of the device.
[[noreturn]] void stop_at_wild_address(const Access& access);

}  // namespace cpu_device::detail
