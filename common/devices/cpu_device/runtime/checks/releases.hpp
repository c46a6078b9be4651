// What fences and atomics order.
//
// A fence releases the accesses that came before it. An atomic write then leaves them at its
// location, and a thread that reads that location acquires them. Barriers and warp calls pass on
// all that their threads have released or acquired. The functions concern the running block.
#pragma once

#include "block_state.hpp"

namespace cpu_device::detail {

enum class Scope { block, device };

// An address in global memory, or a place in one block's shared memory.
using Location = std::uint64_t;
Location location_of(std::uintptr_t address, bool is_shared);

void fence_lanes(int first_thread, Lanes lanes, Scope scope);
bool has_fenced_since_barrier(int thread);

void release_at(Location location, int thread);
void acquire_from(Location location, int thread);

// For a barrier whose threads arrive at one location, and wait at another.
void hand_on_releases(Location from, Location to);

// These come before the barrier or the call is noted in the block's order.
void share_among_lanes(int first_thread, Lanes lanes);
void share_among_warps(std::uint32_t warps);

// Whether the thread has acquired an access. One that it acquired after its last fence counts only
// if `even_unfenced`.
bool has_acquired(int thread, Mark access, Location location, bool even_unfenced);

void clear_releases();

}  // namespace cpu_device::detail
