// The cooperative groups that a launch itself makes, the block and the grid, and the type to which
// most groups convert.
#pragma once

#include <cuda_runtime.h>

namespace cooperative_groups {
// libcu++ declares some of the groups ahead, in a namespace of this name.
namespace __v1 {}
using namespace __v1;

namespace __v1 {
namespace details {

__device__ inline unsigned threads_in_block() { return blockDim.x * blockDim.y * blockDim.z; }
__device__ inline unsigned rank_in_block() {
  return (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
}
__device__ inline unsigned long long blocks_in_grid() {
  return 1ULL * gridDim.x * gridDim.y * gridDim.z;
}
__device__ inline unsigned long long rank_of_block() {
  return (1ULL * blockIdx.z * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x;
}

__device__ inline unsigned own_lane() { return __nvvm_read_ptx_sreg_laneid(); }
__device__ inline unsigned rank_among(unsigned lanes) {
  return __popc(lanes & __nvvm_read_ptx_sreg_lanemask_lt());
}

__device__ inline void sync_grid() { asm volatile("bar.grid;" ::: "memory"); }

enum class Extent { lanes, block, grid };

// What only this header and its companions may do with a group.
struct Internals;

}  // namespace details

class thread_group {
 public:
  __device__ void sync() const {
    if (extent_ == details::Extent::lanes) return __syncwarp(lanes_);
    if (extent_ == details::Extent::block) return __syncthreads();
    details::sync_grid();
  }

  __device__ unsigned long long num_threads() const {
    if (extent_ == details::Extent::lanes) return __popc(lanes_);
    if (extent_ == details::Extent::block) return details::threads_in_block();
    return details::blocks_in_grid() * details::threads_in_block();
  }
  __device__ unsigned long long size() const { return num_threads(); }

  __device__ unsigned long long thread_rank() const {
    if (extent_ == details::Extent::lanes) return details::rank_among(lanes_);
    if (extent_ == details::Extent::block) return details::rank_in_block();
    return details::rank_of_block() * details::threads_in_block() + details::rank_in_block();
  }

 protected:
  friend details::Internals;
  __device__ explicit thread_group(details::Extent extent, unsigned lanes = 0)
      : extent_(extent), lanes_(lanes) {}

  details::Extent extent_;
  unsigned lanes_;  // if the group lies inside a warp
};

class thread_block : public thread_group {
 public:
  struct arrival_token {};

  __device__ static void sync() { __syncthreads(); }
  __device__ arrival_token barrier_arrive() const { return {}; }
  __device__ void barrier_wait(arrival_token&&) const { sync(); }

  __device__ static unsigned num_threads() { return details::threads_in_block(); }
  __device__ static unsigned size() { return num_threads(); }
  __device__ static unsigned thread_rank() { return details::rank_in_block(); }
  __device__ static dim3 group_index() { return {blockIdx.x, blockIdx.y, blockIdx.z}; }
  __device__ static dim3 thread_index() { return {threadIdx.x, threadIdx.y, threadIdx.z}; }
  __device__ static dim3 dim_threads() { return {blockDim.x, blockDim.y, blockDim.z}; }
  __device__ static dim3 group_dim() { return dim_threads(); }

 private:
  friend details::Internals;
  __device__ thread_block() : thread_group(details::Extent::block) {}
};

class grid_group : public thread_group {
 public:
  using arrival_token = unsigned;

  // Whether the launch is a cooperative one, which sync() needs.
  __device__ bool is_valid() const {
    unsigned workspace;
    asm("mov.u32 %0, %%envreg2;" : "=r"(workspace));
    return workspace != 0;
  }
  __device__ void sync() const { details::sync_grid(); }
  __device__ arrival_token barrier_arrive() const { return 0; }
  __device__ void barrier_wait(arrival_token&&) const { sync(); }

  __device__ static unsigned long long num_blocks() { return details::blocks_in_grid(); }
  __device__ static unsigned long long block_rank() { return details::rank_of_block(); }
  __device__ static unsigned long long num_threads() {
    return num_blocks() * details::threads_in_block();
  }
  __device__ static unsigned long long size() { return num_threads(); }
  __device__ static unsigned long long thread_rank() {
    return block_rank() * details::threads_in_block() + details::rank_in_block();
  }
  __device__ static dim3 block_index() { return thread_block::group_index(); }
  __device__ static dim3 dim_blocks() { return {gridDim.x, gridDim.y, gridDim.z}; }
  __device__ static dim3 group_dim() { return dim_blocks(); }
  __device__ static dim3 dim_threads() {
    return {gridDim.x * blockDim.x, gridDim.y * blockDim.y, gridDim.z * blockDim.z};
  }
  __device__ static dim3 thread_index() {
    return {blockIdx.x * blockDim.x + threadIdx.x, blockIdx.y * blockDim.y + threadIdx.y,
            blockIdx.z * blockDim.z + threadIdx.z};
  }

 private:
  friend details::Internals;
  __device__ grid_group() : thread_group(details::Extent::grid) {}
};

struct details::Internals {
  template <typename Group, typename... Arguments>
  __device__ static Group make(Arguments... arguments) {
    return Group(arguments...);
  }
  __device__ static Extent extent(const thread_group& group) { return group.extent_; }
  __device__ static unsigned lanes(const thread_group& group) { return group.lanes_; }
};

// Cards before compute capability 8.0 need this memory for tiles of several warps.
template <unsigned MaxBlockSize = 1024>
struct block_tile_memory {};

__device__ inline thread_block this_thread_block() {
  return details::Internals::make<thread_block>();
}
template <unsigned MaxBlockSize>
__device__ thread_block this_thread_block(block_tile_memory<MaxBlockSize>&) {
  return this_thread_block();
}
__device__ inline grid_group this_grid() { return details::Internals::make<grid_group>(); }

}  // namespace __v1
}  // namespace cooperative_groups
