// Things that are given back while queued work uses them, by a call that does not wait.
#pragma once

#include "state/arena.hpp"
#include "state/timeline.hpp"

namespace cpu_device::detail {

// `object` is the handle of a texture or a surface, or comes from object_of_plan().
void note_object_use(std::uint64_t object);
inline std::uint64_t object_of_plan(int handle) { return ~std::uint64_t(handle); }

// Those noted since the last call, for the work that is being submitted.
std::vector<std::uint64_t> take_used_objects();

// The current call destroys it. `kind` is "texture", "surface" or "plan".
void check_object_release(std::uint64_t object, const char* kind);

// The current call is cudaFree, and the memory is stream-ordered.
void check_memory_release(const Allocation& allocation);

// Host code gives this block back to the heap.
void check_heap_release(const void* block);

}  // namespace cpu_device::detail
