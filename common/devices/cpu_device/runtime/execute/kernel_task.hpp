// From the arguments of a launch to something that can be run, and the limits on its shape.
#pragma once

#include "execute/graph.hpp"
#include "execute/launch.hpp"

namespace cpu_device::detail {

// Refuses an address that is not a kernel's.
Kernel& kernel_at(const void* stub);

// Refuses a shape that the card would, and copies the arguments from their addresses.
Node kernel_node(const void* stub, dim3 grid, dim3 block, void** arguments,
                 std::size_t shared_bytes, bool is_cooperative = false);

// How many such blocks each resource of a multiprocessor has room for.
struct BlockLimits {
  int by_threads, by_blocks, by_shared_memory, by_registers;
};
BlockLimits block_limits(const Kernel& kernel, int threads, std::size_t shared_bytes);

// How many such blocks one multiprocessor holds at once.
int resident_blocks(const Kernel& kernel, int threads, std::size_t shared_bytes);

}  // namespace cpu_device::detail
