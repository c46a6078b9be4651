// Sets of accesses that have been released, and which threads hand on to each other.
//
// A set is a node of a graph, and holds all that the nodes below it hold. So a union costs one
// node, however large the two sets are. Nodes last until the next launch.
#pragma once

#include "marks.hpp"

namespace cpu_device::detail {

using AccessSet = std::uint32_t;  // 0 is the empty set

constexpr int whole_block = -1;

// Each adds accesses that were made before `time`: those of some lanes of a warp or of a
// whole_block, or the atomic ones at a location.
AccessSet with_lanes(AccessSet set, std::size_t block, int warp, Lanes lanes, std::uint32_t time);
AccessSet with_atomics(AccessSet set, std::uint64_t location, std::uint32_t time);

// A search looks at `newer` first.
AccessSet united(AccessSet older, AccessSet newer);

// Says that many threads will search this set, so that what one finds is kept for the others.
AccessSet shared_widely(AccessSet set);

// `location` matters only if the access was atomic.
bool holds_access(AccessSet set, Mark access, std::uint64_t location);

void clear_release_graph();

}  // namespace cpu_device::detail
