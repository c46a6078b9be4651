// Allocating and freeing, at once or in the order of a stream.
#pragma once

#include "execute/graph.hpp"
#include "state/arena.hpp"

namespace cpu_device::detail {

// Null for 0 bytes.
Allocation* allocate_into(void** result, Space space, std::size_t bytes);
void free_allocation(void* pointer, bool pinned);

// Work in another stream has to be ordered after this, to use the memory.
void note_allocation_in(Stream& stream, const Allocation& allocation);

// The address is chosen now, and is the same at every launch of the graph. The node's parameters
// are its Allocation.
Node allocation_node(void** result, std::size_t bytes);
Node free_node(void* pointer, bool is_for_later);

}  // namespace cpu_device::detail
