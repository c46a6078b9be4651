// atomicAdd and its relatives, for just the types that CUDA has them for. They are templates so
// that a program's own version, written for older cards, takes precedence.
#pragma once

#include <type_traits>

#include "kernel.hpp"

namespace cpu_device::detail {

template <typename T, typename... Choices>
using OneOf = std::enable_if_t<(std::is_same_v<T, Choices> || ...), T>;

template <int ExponentBits>
struct Narrow;
template <int ExponentBits>
struct NarrowPair;

template <typename T>
using Addable = OneOf<T, int, unsigned, Bits, float, double, Narrow<5>, Narrow<8>, NarrowPair<5>,
                      NarrowPair<8>>;
template <typename T>
using Exchangeable = OneOf<T, int, unsigned, Bits, float>;
template <typename T>
using Integer32 = OneOf<T, int, unsigned>;
template <typename T>
using Integer = OneOf<T, int, unsigned, long long, Bits>;
template <typename T>
using Counter = OneOf<T, unsigned>;
template <typename T>
using Swappable = OneOf<T, int, unsigned, Bits, unsigned short>;

}  // namespace cpu_device::detail

// NOLINTBEGIN(bugprone-macro-parentheses): these are declarations
#define CPU_DEVICE_ATOMIC(name, updated, ...)                     \
  template <typename T>                                           \
  CPU_DEVICE_INLINE T name(T* address, __VA_ARGS__) {             \
    using namespace cpu_device::detail;                           \
    const T old = from_bits<T>(begin_atomic(address, sizeof(T))); \
    end_atomic(address, sizeof(T), to_bits<T>(updated));          \
    return old;                                                   \
  }
#define CPU_DEVICE_ATOMICS(name, Types, updated, ...)                                      \
  CPU_DEVICE_ATOMIC(name, updated, __VA_ARGS__ cpu_device::detail::Types<T> value)         \
  CPU_DEVICE_ATOMIC(name##_block, updated, __VA_ARGS__ cpu_device::detail::Types<T> value) \
  CPU_DEVICE_ATOMIC(name##_system, updated, __VA_ARGS__ cpu_device::detail::Types<T> value)
// NOLINTEND(bugprone-macro-parentheses)

CPU_DEVICE_ATOMICS(atomicAdd, Addable, old + value, )
CPU_DEVICE_ATOMICS(atomicSub, Integer32, old - value, )
CPU_DEVICE_ATOMICS(atomicExch, Exchangeable, value, )
CPU_DEVICE_ATOMICS(atomicMin, Integer, value < old ? value : old, )
CPU_DEVICE_ATOMICS(atomicMax, Integer, old < value ? value : old, )
CPU_DEVICE_ATOMICS(atomicAnd, Integer, (old & value), )
CPU_DEVICE_ATOMICS(atomicOr, Integer, old | value, )
CPU_DEVICE_ATOMICS(atomicXor, Integer, old ^ value, )
CPU_DEVICE_ATOMICS(atomicInc, Counter, old >= value ? 0 : old + 1, )
CPU_DEVICE_ATOMICS(atomicDec, Counter, old == 0 || old > value ? value : old - 1, )
CPU_DEVICE_ATOMICS(atomicCAS, Swappable, old == expected ? value : old,
                   cpu_device::detail::Swappable<T> expected, )
#undef CPU_DEVICE_ATOMICS
#undef CPU_DEVICE_ATOMIC
