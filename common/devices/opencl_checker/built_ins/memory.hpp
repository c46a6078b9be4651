// Vector loads and stores, atomics, and the copies of a whole work-group.
#pragma once

#include "conversions.hpp"
#include "work_items.hpp"

namespace opencl {

struct Half {
  ushort bits;
};

// The load stays even if the kernel never uses its value, because the address must still be valid.
template <typename T>
T load(const T* address) {
  const auto bits = *reinterpret_cast<const Unsigned<T>*>(address);
  if constexpr (sizeof(T) == 8) {
    asm volatile("" : : "l"(bits));
  } else {
    asm volatile("" : : "r"(uint(bits)));
  }
  return as<T>(bits);
}

template <int N, typename T>
auto vload(ulong offset, const T* first) {
  return make<N>([=](int i) { return load(first + offset * N + i); });
}

template <int N, typename X, typename T>
void vstore(X values, ulong offset, T* first) {
#pragma unroll
  for (int i = 0; i < N; ++i) first[offset * N + i] = values[i];
}

// `Step` is 4 for vloada_half3 and vstorea_half3, and otherwise N.
template <int N, int Step>
auto vload_half(ulong offset, const Half* first) {
  return make<N>([=](int i) { return from_half(load(&first[offset * Step + i].bits)); });
}

template <int N, int Step, Rounding Mode, typename X>
void vstore_half(X values, ulong offset, Half* first) {
#pragma unroll
  for (int i = 0; i < N; ++i) first[offset * Step + i].bits = to_half<Mode>(lane(values, i));
}

// The functions named atom_... are the same.
#define OPENCL_ATOM(opcode, bits, place)             \
  asm volatile("atom." opcode #bits " %0, [%1], %2;" \
               : "=" place(old)                      \
               : "l"(address), place(new_bits)       \
               : "memory")
#define OPENCL_ATOMIC(name, for_signed, for_unsigned) \
  template <typename T>                               \
  T atomic_##name(T* address, T value) {              \
    const auto new_bits = as<Unsigned<T>>(value);     \
    Unsigned<T> old = 0;                              \
    if constexpr (sizeof(T) == 4 && is_signed<T>) {   \
      OPENCL_ATOM(for_signed, 32, "r");               \
    } else if constexpr (sizeof(T) == 4) {            \
      OPENCL_ATOM(for_unsigned, 32, "r");             \
    } else if constexpr (is_signed<T>) {              \
      OPENCL_ATOM(for_signed, 64, "l");               \
    } else {                                          \
      OPENCL_ATOM(for_unsigned, 64, "l");             \
    }                                                 \
    return as<T>(old);                                \
  }
OPENCL_ATOMIC(add, "add.u", "add.u")
OPENCL_ATOMIC(min, "min.s", "min.u")
OPENCL_ATOMIC(max, "max.s", "max.u")
OPENCL_ATOMIC(and, "and.b", "and.b")
OPENCL_ATOMIC(or, "or.b", "or.b")
OPENCL_ATOMIC(xor, "xor.b", "xor.b")
OPENCL_ATOMIC(xchg, "exch.b", "exch.b")

template <typename T>
T atomic_sub(T* address, T value) {
  return atomic_add(address, T(-value));
}

template <typename T>
T atomic_inc(T* address) {
  return atomic_add(address, T(1));
}

template <typename T>
T atomic_dec(T* address) {
  return atomic_add(address, T(-1));
}

template <typename T>
T atomic_cmpxchg(T* address, T expected, T value) {
  T old = 0;
  if constexpr (sizeof(T) == 4) {
    asm volatile("atom.cas.b32 %0, [%1], %2, %3;"
                 : "=r"(old)
                 : "l"(address), "r"(expected), "r"(value)
                 : "memory");
  } else {
    asm volatile("atom.cas.b64 %0, [%1], %2, %3;"
                 : "=l"(old)
                 : "l"(address), "l"(expected), "l"(value)
                 : "memory");
  }
  return old;
}

// Each element is copied by the neighbour of the work-item that is likely to use it. So a missing
// wait, or a missing barrier before the copy, shows as a race.
template <typename T>
void copy_as_group(T* to, ulong to_step, const T* from, ulong from_step, ulong count) {
  const ulong items = get_local_size(0) * get_local_size(1) * get_local_size(2);
#pragma nounroll
  for (ulong i = (get_local_linear_id() + 1) % items; i < count; i += items)
    to[i * to_step] = from[i * from_step];
}

template <typename T>
void* async_work_group_copy(T* to, const T* from, ulong count, void* event) {
  copy_as_group(to, 1, from, 1, count);
  return event;
}

// The stride is that of the side in global memory.
template <bool IsToLocal, typename T>
void* async_work_group_strided_copy(T* to, const T* from, ulong count, ulong stride, void* event) {
  copy_as_group(to, IsToLocal ? 1 : stride, from, IsToLocal ? stride : 1, count);
  return event;
}

inline void wait_group_events(int /*count*/, void** /*events*/) {
  barrier(local_fence | global_fence);
}

inline void prefetch(const void* /*first*/, ulong /*count*/) {}

}  // namespace opencl
