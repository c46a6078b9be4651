// The order in which a function's basic blocks are laid out.
//
// Of lanes that have diverged, those at the lowest address run first. They meet again where a GPU's
// would if every branch points forward, except the one that closes a loop, and if each loop's
// blocks lie together with that branch last.
#pragma once

#include <vector>

namespace cpu_device::detail::ptx {

// Each block's successors. Block 0 is the entry.
using FlowGraph = std::vector<std::vector<int>>;

// Returns the reachable blocks in that order. A loop may get a new block, whose only successor is
// the loop's head, and its branches back are then pointed at the new block.
std::vector<int> order_blocks(FlowGraph& graph);

}  // namespace cpu_device::detail::ptx
