// Prefix sums over a tile or a coalesced group.
#pragma once

#ifdef __CUDACC__

#include "../cpu_device/detail/group_operators.hpp"

namespace cooperative_groups {
namespace __v1 {
namespace details {

template <typename T>
struct Prefixes {
  T exclusive;  // T{} in the first thread
  T inclusive;
};

template <typename Group, typename T, typename Operator>
__device__ Prefixes<T> scan_over(const LaneGroup<Group>& lanes, T value, Operator& combine) {
  require_one_type(value, combine);
  const auto& group = static_cast<const Group&>(lanes);
  const T inclusive = scan_lanes(group, value, combine);
  const T earlier = group.shfl_up(inclusive, 1);
  return {group.thread_rank() == 0 ? T{} : earlier, inclusive};
}

template <unsigned Size, typename T, typename Operator>
__device__ Prefixes<T> scan_over(const WarpTile<Size>& tile, T value, Operator& combine) {
  const Prefixes<T> in_warp = scan_over(own_warp(), value, combine);
  return use_values_of_warps<Size>(own_lane() == 31, in_warp.inclusive, [&](const T* totals) {
    const unsigned warp = tile.thread_rank() / 32;
    if (warp == 0) return in_warp;
    T earlier = totals[0];
    for (unsigned i = 1; i < warp; ++i) earlier = combine(totals[i], earlier);
    return Prefixes<T>{own_lane() == 0 ? earlier : combine(in_warp.exclusive, earlier),
                       combine(in_warp.inclusive, earlier)};
  });
}

// The same, carrying on from the value of an atomic, to which the group's total is added.
template <typename Group, typename Atomic, typename T, typename Operator>
__device__ Prefixes<T> scan_and_update(const Group& group, Atomic& total, T value,
                                       Operator& combine) {
  const Prefixes<T> own = scan_over(group, value, combine);
  const unsigned last = group.size() - 1;
  T start{};
  if (group.thread_rank() == last) start = update_atomically(total, own.inclusive, combine);
  start = group.shfl(start, last);
  return {group.thread_rank() == 0 ? start : combine(start, own.exclusive),
          combine(start, own.inclusive)};
}

}  // namespace details

template <typename Group, typename T, typename Operator = plus<T>>
__device__ T inclusive_scan(const Group& group, T value, Operator&& combine = {}) {
  return details::scan_over(group, value, combine).inclusive;
}

template <typename Group, typename T, typename Operator = plus<T>>
__device__ T exclusive_scan(const Group& group, T value, Operator&& combine = {}) {
  return details::scan_over(group, value, combine).exclusive;
}

template <typename Group, typename Atomic, typename T, typename Operator = plus<T>>
__device__ T inclusive_scan_update(const Group& group, Atomic&& total, T value,
                                   Operator&& combine = {}) {
  return details::scan_and_update(group, total, value, combine).inclusive;
}

template <typename Group, typename Atomic, typename T, typename Operator = plus<T>>
__device__ T exclusive_scan_update(const Group& group, Atomic&& total, T value,
                                   Operator&& combine = {}) {
  return details::scan_and_update(group, total, value, combine).exclusive;
}

}  // namespace __v1
}  // namespace cooperative_groups

#endif
