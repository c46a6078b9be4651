// Reductions over a tile or a coalesced group.
#pragma once

#ifdef __CUDACC__

#include "../cpu_device/detail/group_operators.hpp"

namespace cooperative_groups {
namespace __v1 {
namespace details {

template <typename T, typename Operator>
__device__ T reduce_over(const coalesced_group& group, T value, Operator& combine) {
  return group.shfl(scan_lanes(group, value, combine), group.size() - 1);
}

// Reduces each run of `width` lanes.
template <unsigned Size, typename T, typename Operator>
__device__ T reduce_over(const LaneTile<Size>& tile, T value, Operator& combine,
                         unsigned width = Size) {
  for (unsigned step = width / 2; step > 0; step /= 2) {
    value = combine(value, tile.shfl_xor(value, step));
  }
  return value;
}

template <unsigned Size, typename T, typename Operator>
__device__ T reduce_over(const WarpTile<Size>&, T value, Operator& combine) {
  const T of_warp = reduce_over(own_warp(), value, combine);
  return use_values_of_warps<Size>(own_lane() == 0, of_warp, [&](const T* values) {
    return reduce_over(own_warp(), values[own_lane() % (Size / 32)], combine, Size / 32);
  });
}

}  // namespace details

template <typename Group, typename T, typename Operator>
__device__ T reduce(const Group& group, T value, Operator&& combine) {
  static_assert(
      !std::is_same<Group, thread_block>::value && !std::is_same<Group, grid_group>::value,
      "only a tile or a coalesced group can reduce; divide the block with tiled_partition");
  details::require_one_type(value, combine);
  return details::reduce_over(group, value, combine);
}

template <typename Group, typename Atomic, typename T, typename Operator>
__device__ void reduce_update_async(const Group& group, Atomic&& total, T value,
                                    Operator&& combine) {
  const auto result = reduce(group, value, combine);
  if (group.thread_rank() == 0) details::update_atomically(total, result, combine);
}

// `destination` is a pointer, a cuda::atomic or a cuda::atomic_ref.
template <typename Group, typename Destination, typename T, typename Operator>
__device__ void reduce_store_async(const Group& group, Destination&& destination, T value,
                                   Operator&& combine) {
  const auto result = reduce(group, value, combine);
  if (group.thread_rank() != 0) return;
  if constexpr (std::is_pointer<std::decay_t<Destination>>::value) {
    *destination = result;
  } else {
    destination.store(result);
  }
}

}  // namespace __v1
}  // namespace cooperative_groups

#endif
