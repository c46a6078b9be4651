// The memory of __shared__, __device__, __constant__ and __managed__ variables.
//
// Blocks run one after another, so one allocation for each __shared__ variable serves them all.
#pragma once

#include "state/arena.hpp"

namespace cpu_device::detail {

void size_dynamic_shared_memory(std::size_t bytes);

// Back to the values that the program started with.
void reset_variables();

// The rewritten program reaches each variable through a static reference, which lies in host
// memory. This recognises a kernel's loads of one, and the store that sets it up.
bool is_variable_reference(std::uintptr_t address, bool is_write);

// Those that were recognised lately. Each use of a variable may load one, so this has to be quick.
inline std::uintptr_t& recent_reference(std::uintptr_t address) {
  static std::array<std::uintptr_t, 64> recent;
  return recent[address / sizeof(void*) % recent.size()];
}

}  // namespace cpu_device::detail
