// Barriers, fences, and the calls by which the lanes of a warp talk to each other.
#pragma once

#include "kernel.hpp"

#ifndef __CUDA__  // clang has it built in
CPU_DEVICE_INLINE void __syncthreads(int line = __builtin_LINE()) {
  cpu_device::detail::barrier(false, line);
}
#endif
CPU_DEVICE_INLINE int __syncthreads_count(int vote, int line = __builtin_LINE()) {
  return cpu_device::detail::barrier(vote != 0, line);
}
CPU_DEVICE_INLINE int __syncthreads_and(int vote, int line = __builtin_LINE()) {
  return cpu_device::detail::barrier(vote == 0, line) == 0;
}
CPU_DEVICE_INLINE int __syncthreads_or(int vote, int line = __builtin_LINE()) {
  return cpu_device::detail::barrier(vote != 0, line) != 0;
}

CPU_DEVICE_INLINE void __threadfence() { cpu_device::detail::fence(); }
CPU_DEVICE_INLINE void __threadfence_block() { cpu_device::detail::fence(); }
CPU_DEVICE_INLINE void __threadfence_system() { cpu_device::detail::fence(); }
CPU_DEVICE_INLINE void __nanosleep(unsigned) { cpu_device::detail::let_others_run(); }
CPU_DEVICE_INLINE long long clock64() { return cpu_device::detail::cycles(); }
[[noreturn]] CPU_DEVICE_INLINE void __trap() { cpu_device::detail::trap(); }

CPU_DEVICE_INLINE void __syncwarp(unsigned mask = ~0u) {
  cpu_device::detail::lanes_that_gave(mask, 0, 0);
}
CPU_DEVICE_INLINE unsigned __activemask(int line = __builtin_LINE()) {
  return cpu_device::detail::lanes_at_line(line);
}
CPU_DEVICE_INLINE unsigned __ballot_sync(unsigned mask, int vote) {
  return cpu_device::detail::lanes_that_gave(mask, vote != 0, 1);
}
CPU_DEVICE_INLINE int __any_sync(unsigned mask, int vote) { return __ballot_sync(mask, vote) != 0; }
CPU_DEVICE_INLINE int __all_sync(unsigned mask, int vote) {
  return __ballot_sync(mask, vote == 0) == 0;
}

template <typename T>
CPU_DEVICE_INLINE unsigned __match_any_sync(unsigned mask, T value) {
  const auto bits = cpu_device::detail::to_bits(value);
  return cpu_device::detail::lanes_that_gave(mask, bits, bits);
}

// `width` cuts the warp into groups that each behave as a small warp.
template <typename T>
CPU_DEVICE_INLINE T __shfl_sync(unsigned mask, T value, int source, int width = 32) {
  using namespace cpu_device::detail;
  const int lane = (own_lane() & -width) | (source & (width - 1));
  return from_bits<T>(value_of_lane(mask, to_bits(value), lane));
}

template <typename T>
CPU_DEVICE_INLINE T __shfl_up_sync(unsigned mask, T value, unsigned delta, int width = 32) {
  const int lane = cpu_device::detail::own_lane();
  const int source = lane - static_cast<int>(delta % 32);
  return __shfl_sync(mask, value, source < (lane & -width) ? lane : source);
}

template <typename T>
CPU_DEVICE_INLINE T __shfl_down_sync(unsigned mask, T value, unsigned delta, int width = 32) {
  const int lane = cpu_device::detail::own_lane();
  const int source = lane + static_cast<int>(delta % 32);
  return __shfl_sync(mask, value, source > (lane | (width - 1)) ? lane : source);
}

template <typename T>
CPU_DEVICE_INLINE T __shfl_xor_sync(unsigned mask, T value, int flipped, int width = 32) {
  const int lane = cpu_device::detail::own_lane();
  const int source = lane ^ (flipped & 31);
  return __shfl_sync(mask, value, source > (lane | (width - 1)) ? lane : source);
}

#define CPU_DEVICE_REDUCTION(name, T, combined)                        \
  CPU_DEVICE_INLINE T __reduce_##name##_sync(unsigned mask, T value) { \
    T a = value;                                                       \
    const unsigned lanes = __ballot_sync(mask, 1);                     \
    for (int lane = 0; lane < 32; ++lane) {                            \
      if ((lanes >> lane & 1) == 0) continue;                          \
      const T b = __shfl_sync(mask, value, lane);                      \
      if (lane != cpu_device::detail::own_lane()) a = (combined);      \
    }                                                                  \
    return a;                                                          \
  }
CPU_DEVICE_REDUCTION(add, int, a + b)
CPU_DEVICE_REDUCTION(min, int, b < a ? b : a)
CPU_DEVICE_REDUCTION(max, int, a < b ? b : a)
CPU_DEVICE_REDUCTION(add, unsigned, a + b)
CPU_DEVICE_REDUCTION(min, unsigned, b < a ? b : a)
CPU_DEVICE_REDUCTION(max, unsigned, a < b ? b : a)
CPU_DEVICE_REDUCTION(and, unsigned, (a & b))
CPU_DEVICE_REDUCTION(or, unsigned, a | b)
CPU_DEVICE_REDUCTION(xor, unsigned, a ^ b)
#undef CPU_DEVICE_REDUCTION
