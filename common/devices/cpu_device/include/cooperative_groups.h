// Cooperative groups: the ways to get a group, and the functions that take any group.
#pragma once

#ifdef __CUDACC__

#include <cassert>
#include <cstdint>
#include <cstdio>

#include "cpu_device/detail/group_tiles.hpp"

namespace cooperative_groups {
namespace __v1 {
namespace details {

template <unsigned Size>
__device__ constexpr bool can_divide(const thread_block*) {
  return true;
}
template <unsigned Size, unsigned ParentSize>
__device__ constexpr bool can_divide(const thread_block_tile<ParentSize>*) {
  return Size < ParentSize;
}

// The lanes of `parent` whose ranks fall into the same run of `size` as this thread's.
__device__ inline unsigned lanes_of_part(const thread_group& parent, unsigned size) {
  assert(size >= 1 && size <= 32 && (size & (size - 1)) == 0);
  if (Internals::extent(parent) == Extent::lanes) {
    return __match_any_sync(Internals::lanes(parent), parent.thread_rank() / size);
  }
  const unsigned from_this_warp = threads_in_block() - (rank_in_block() - own_lane());
  return lanes_of_tile(size) & (from_this_warp < 32 ? (1U << from_this_warp) - 1 : ~0U);
}

}  // namespace details

__device__ inline coalesced_group coalesced_threads() {
  return details::Internals::make<coalesced_group>(__activemask(), 0U, 1U);
}

__device__ inline thread_block_tile<1> this_thread() {
  return details::Internals::make<thread_block_tile<1>>(0U, 1U);
}

template <unsigned Size, typename Parent>
__device__ thread_block_tile<Size, Parent> tiled_partition(const Parent&) {
  static_assert(details::can_divide<Size>(static_cast<const Parent*>(nullptr)),
                "a tile must be smaller than the tile that it is a part of");
  return details::Internals::make<thread_block_tile<Size, Parent>>();
}

// `size` is a power of two, 32 at most.
__device__ inline thread_group tiled_partition(const thread_group& parent, unsigned size) {
  return details::Internals::make<thread_group>(details::Extent::lanes,
                                                details::lanes_of_part(parent, size));
}
__device__ inline coalesced_group tiled_partition(const coalesced_group& parent, unsigned size) {
  const unsigned lanes = details::lanes_of_part(parent, size);
  return details::Internals::make<coalesced_group>(lanes, parent.thread_rank() / size,
                                                   (parent.size() + size - 1) / size);
}

// The parts are numbered in the order of their first threads.
template <typename Parent, typename Label>
__device__ coalesced_group labeled_partition(const details::LaneGroup<Parent>& parent,
                                             Label label) {
  static_assert(std::is_integral<Label>::value || std::is_pointer<Label>::value,
                "a label must be an integer or a pointer");
  const unsigned all = details::Internals::lanes(parent);
  const unsigned lanes = __match_any_sync(all, (unsigned long long)label);
  const unsigned first_lanes = __ballot_sync(all, details::rank_among(lanes) == 0);
  const unsigned place = __popc(first_lanes & ((lanes & -lanes) - 1));
  return details::Internals::make<coalesced_group>(lanes, place, __popc(first_lanes));
}

template <typename Parent>
__device__ coalesced_group binary_partition(const details::LaneGroup<Parent>& parent,
                                            bool predicate) {
  const unsigned all = details::Internals::lanes(parent);
  const unsigned chosen = __ballot_sync(all, predicate);
  return details::Internals::make<coalesced_group>(predicate ? chosen : all & ~chosen,
                                                   predicate ? 1U : 0U, 2U);
}

template <typename Group>
__device__ void sync(const Group& group) {
  group.sync();
}
template <typename Group>
__device__ void synchronize(const Group& group) {
  group.sync();
}
template <typename Group>
__device__ auto thread_rank(const Group& group) {
  return group.thread_rank();
}
template <typename Group>
__device__ auto group_size(const Group& group) {
  return group.num_threads();
}

template <typename Group, typename Function, typename... Arguments>
__device__ void invoke_one(const Group& group, Function&& function, Arguments&&... arguments) {
  if (group.thread_rank() == 0) function(static_cast<Arguments&&>(arguments)...);
}

template <typename Group, typename Function, typename... Arguments>
__device__ auto invoke_one_broadcast(const Group& group, Function&& function,
                                     Arguments&&... arguments) {
  std::decay_t<decltype(function(static_cast<Arguments&&>(arguments)...))> result{};
  if (group.thread_rank() == 0) result = function(static_cast<Arguments&&>(arguments)...);
  return group.shfl(result, 0);
}

}  // namespace __v1
}  // namespace cooperative_groups

#endif
