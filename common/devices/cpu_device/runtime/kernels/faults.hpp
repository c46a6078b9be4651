// Makes a kernel fault where a GPU's would, even when its accesses are not instrumented.
#pragma once

#include <cpu_device/detail/kernel.hpp>
#include <cstdint>
#include <vector>

namespace cpu_device::detail {

// A copy of the kernel's parameters in which each pointer that only the host could use is tagged
// with a bit that makes it point nowhere.
std::vector<char> tag_host_pointers(const Kernel& kernel);

// The pointer that the program passed, or 0 if `address` has no such tag.
std::uintptr_t untagged_host_pointer(std::uintptr_t address);

// From now on, a kernel's segmentation fault is cudaErrorIllegalAddress.
void catch_kernel_crashes();

// String literals and constant tables, which a kernel may read where they lie.
bool is_program_constant(std::uintptr_t address);

bool is_mapped(std::uintptr_t address);

}  // namespace cpu_device::detail
