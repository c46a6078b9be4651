// Runs the blocks of a launch on one host thread.
//
// A block runs until it ends, and within it a warp runs until it has to wait. Another block starts
// beside it only if it waits at a grid barrier, or seems to be waiting for some other block.
#pragma once

#include <atomic>

#include "warp.hpp"

namespace cpu_device::detail::ptx {

// What the host threads of one launch have in common.
struct GridProgress {
  std::atomic<std::size_t> next_block{0};
  std::atomic<cudaError_t> fault{cudaSuccess};
};

// Takes blocks until none is left or one faults. Calls `after_block` whenever one has ended.
MemoryCost run_blocks(const KernelLaunch& launch, GridProgress& progress,
                      const std::function<void()>& after_block);

}  // namespace cpu_device::detail::ptx
