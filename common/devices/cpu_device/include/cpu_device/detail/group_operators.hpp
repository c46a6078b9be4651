// The operators of cooperative groups' reductions and scans, and the steps that both take.
#pragma once

#include <cooperative_groups.h>

namespace cooperative_groups {
namespace __v1 {

#define CPU_DEVICE_GROUP_OPERATOR(name, result, update)                     \
  template <typename T>                                                     \
  struct name {                                                             \
    __device__ T operator()(T a, T b) const { return result; }              \
  };                                                                        \
  namespace details {                                                       \
  template <typename Atomic, typename T>                                    \
  __device__ T update_atomically(Atomic& atomic, T value, const name<T>&) { \
    return atomic.update(value);                                            \
  }                                                                         \
  }
CPU_DEVICE_GROUP_OPERATOR(plus, a + b, fetch_add)
CPU_DEVICE_GROUP_OPERATOR(less, b < a ? b : a, fetch_min)
CPU_DEVICE_GROUP_OPERATOR(greater, a < b ? b : a, fetch_max)
CPU_DEVICE_GROUP_OPERATOR(bit_and, (a & b), fetch_and)
CPU_DEVICE_GROUP_OPERATOR(bit_or, a | b, fetch_or)
CPU_DEVICE_GROUP_OPERATOR(bit_xor, a ^ b, fetch_xor)
#undef CPU_DEVICE_GROUP_OPERATOR

namespace details {

// `atomic` is a cuda::atomic or a cuda::atomic_ref. Returns the value that it held.
template <typename Atomic, typename T, typename Operator>
__device__ T update_atomically(Atomic& atomic, T value, const Operator& combine) {
  T old = atomic.load();
  while (!atomic.compare_exchange_weak(old, combine(old, value))) {
  }
  return old;
}

template <typename T, typename Operator>
__device__ void require_one_type(T& value, Operator& combine) {
  static_assert(std::is_same<std::decay_t<decltype(combine(value, value))>, T>::value,
                "the operator must return the type of the value that it is given");
}

template <typename Group, typename T, typename Operator>
__device__ T scan_lanes(const Group& group, T value, Operator& combine) {
  for (unsigned step = 1; step < group.size(); step *= 2) {
    const T earlier = group.shfl_up(value, step);
    if (step <= group.thread_rank()) value = combine(value, earlier);
  }
  return value;
}

__device__ inline thread_block_tile<32> own_warp() {
  return tiled_partition<32>(this_thread_block());
}

}  // namespace details
}  // namespace __v1
}  // namespace cooperative_groups
