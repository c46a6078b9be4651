// Barriers, fences, and the calls by which the lanes of a warp talk to each other. clang has
// __syncthreads built in.
#pragma once

#include "instructions.hpp"

CPU_DEVICE_INLINE int __syncthreads_count(int vote) { return __nvvm_bar0_popc(vote); }
CPU_DEVICE_INLINE int __syncthreads_and(int vote) { return __nvvm_bar0_and(vote); }
CPU_DEVICE_INLINE int __syncthreads_or(int vote) { return __nvvm_bar0_or(vote); }
CPU_DEVICE_INLINE void __barrier_sync(unsigned barrier) { __nvvm_barrier_sync(barrier); }
CPU_DEVICE_INLINE void __barrier_sync_count(unsigned barrier, unsigned threads) {
  __nvvm_barrier_sync_cnt(barrier, threads);
}

CPU_DEVICE_INLINE void __threadfence_block() { __nvvm_membar_cta(); }
CPU_DEVICE_INLINE void __threadfence() { __nvvm_membar_gl(); }
CPU_DEVICE_INLINE void __threadfence_system() { __nvvm_membar_sys(); }
CPU_DEVICE_INLINE void __nanosleep(unsigned time) { asm volatile("nanosleep.u32 %0;" ::"r"(time)); }
CPU_DEVICE_INLINE void __trap() { asm volatile("trap;"); }
// With no debugger to stop in, a breakpoint ends the kernel.
CPU_DEVICE_INLINE void __brkpt() { __trap(); }

CPU_DEVICE_INLINE void __syncwarp(unsigned mask = ~0u) { __nvvm_bar_warp_sync(mask); }
CPU_DEVICE_INLINE unsigned __activemask() {
  unsigned lanes;
  asm volatile("activemask.b32 %0;" : "=r"(lanes));
  return lanes;
}
CPU_DEVICE_INLINE unsigned __ballot_sync(unsigned mask, int vote) {
  return __nvvm_vote_ballot_sync(mask, vote);
}
CPU_DEVICE_INLINE int __all_sync(unsigned mask, int vote) {
  return __nvvm_vote_all_sync(mask, vote);
}
CPU_DEVICE_INLINE int __any_sync(unsigned mask, int vote) {
  return __nvvm_vote_any_sync(mask, vote);
}
CPU_DEVICE_INLINE int __uni_sync(unsigned mask, int vote) {
  return __nvvm_vote_uni_sync(mask, vote);
}

// `width` cuts the warp into groups that each behave as a small warp. PTX wants it in one number
// with `last`, the lane of a group beyond which there is nothing to read.
#define CPU_DEVICE_SHUFFLE_32(name, mode, Lane, last, T, type)                              \
  CPU_DEVICE_INLINE T name(unsigned mask, T value, Lane lane, int width = 32) {             \
    return __nvvm_shfl_sync_##mode##_##type(mask, value, lane, (32 - width) << 8 | (last)); \
  }
#define CPU_DEVICE_SHUFFLE_64(name, Lane, T)                                                    \
  CPU_DEVICE_INLINE T name(unsigned mask, T value, Lane lane, int width = 32) {                 \
    const auto bits = __builtin_bit_cast(unsigned long long, value);                            \
    const unsigned long long low = name(mask, static_cast<unsigned>(bits), lane, width);        \
    const unsigned long long high = name(mask, static_cast<unsigned>(bits >> 32), lane, width); \
    return __builtin_bit_cast(T, high << 32 | low);                                             \
  }
#define CPU_DEVICE_SHUFFLE(name, mode, Lane, last)             \
  CPU_DEVICE_SHUFFLE_32(name, mode, Lane, last, int, i32)      \
  CPU_DEVICE_SHUFFLE_32(name, mode, Lane, last, unsigned, i32) \
  CPU_DEVICE_SHUFFLE_32(name, mode, Lane, last, float, f32)    \
  CPU_DEVICE_SHUFFLE_64(name, Lane, long)                      \
  CPU_DEVICE_SHUFFLE_64(name, Lane, unsigned long)             \
  CPU_DEVICE_SHUFFLE_64(name, Lane, long long)                 \
  CPU_DEVICE_SHUFFLE_64(name, Lane, unsigned long long)        \
  CPU_DEVICE_SHUFFLE_64(name, Lane, double)
CPU_DEVICE_SHUFFLE(__shfl_sync, idx, int, 31)
CPU_DEVICE_SHUFFLE(__shfl_up_sync, up, unsigned, 0)
CPU_DEVICE_SHUFFLE(__shfl_down_sync, down, unsigned, 31)
CPU_DEVICE_SHUFFLE(__shfl_xor_sync, bfly, int, 31)
#undef CPU_DEVICE_SHUFFLE
#undef CPU_DEVICE_SHUFFLE_64
#undef CPU_DEVICE_SHUFFLE_32

#define CPU_DEVICE_MATCH(T, bits)                                                             \
  CPU_DEVICE_INLINE unsigned __match_any_sync(unsigned mask, T value) {                       \
    return __nvvm_match_any_sync_i##bits(mask,                                                \
                                         __builtin_bit_cast(CPU_DEVICE_TYPE_u##bits, value)); \
  }                                                                                           \
  CPU_DEVICE_INLINE unsigned __match_all_sync(unsigned mask, T value, int* all) {             \
    return __nvvm_match_all_sync_i##bits##p(                                                  \
        mask, __builtin_bit_cast(CPU_DEVICE_TYPE_u##bits, value), all);                       \
  }
CPU_DEVICE_MATCH(int, 32)
CPU_DEVICE_MATCH(unsigned, 32)
CPU_DEVICE_MATCH(float, 32)
CPU_DEVICE_MATCH(long, 64)
CPU_DEVICE_MATCH(unsigned long, 64)
CPU_DEVICE_MATCH(long long, 64)
CPU_DEVICE_MATCH(unsigned long long, 64)
CPU_DEVICE_MATCH(double, 64)
#undef CPU_DEVICE_MATCH

#define CPU_DEVICE_REDUCTION(name, T, operation)                                                \
  CPU_DEVICE_INLINE T __reduce_##name##_sync(unsigned mask, T value) {                          \
    asm volatile("redux.sync." operation " %0, %1, %2;" : "=r"(value) : "r"(value), "r"(mask)); \
    return value;                                                                               \
  }
CPU_DEVICE_REDUCTION(add, int, "add.s32")
CPU_DEVICE_REDUCTION(min, int, "min.s32")
CPU_DEVICE_REDUCTION(max, int, "max.s32")
CPU_DEVICE_REDUCTION(add, unsigned, "add.u32")
CPU_DEVICE_REDUCTION(min, unsigned, "min.u32")
CPU_DEVICE_REDUCTION(max, unsigned, "max.u32")
CPU_DEVICE_REDUCTION(and, unsigned, "and.b32")
CPU_DEVICE_REDUCTION(or, unsigned, "or.b32")
CPU_DEVICE_REDUCTION(xor, unsigned, "xor.b32")
#undef CPU_DEVICE_REDUCTION
