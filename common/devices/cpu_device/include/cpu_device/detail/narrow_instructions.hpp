// Macros that define a function of half or bfloat16 as one instruction. `side` is DEVICE for a
// function that only kernels have, and BOTH for one that the host has too.
#pragma once

#include <type_traits>

#include "host_instructions.hpp"
#include "instructions.hpp"

// The including header says what `one` and `two` stand for.
#define CPU_DEVICE_REGISTER_one "h"
#define CPU_DEVICE_REGISTER_two "r"

namespace cpu_device::detail {

// What a register holds of a T.
template <typename T>
using Held = std::conditional_t<!std::is_class_v<T>, T,
                                std::conditional_t<sizeof(T) == 2, unsigned short, unsigned>>;

}  // namespace cpu_device::detail

#define CPU_DEVICE_HELD(T, x) __builtin_bit_cast(cpu_device::detail::Held<CPU_DEVICE_TYPE_##T>, x)

#define CPU_DEVICE_SIDE_DEVICE CPU_DEVICE_INLINE
#define CPU_DEVICE_SIDE_BOTH CPU_DEVICE_BOTH

#define CPU_DEVICE_SOURCE_DEVICE(T, x) CPU_DEVICE_REGISTER_##T(CPU_DEVICE_HELD(T, x))
#define CPU_DEVICE_BODY_DEVICE(R, opcode, operands, ...)                    \
  cpu_device::detail::Held<CPU_DEVICE_TYPE_##R> result;                     \
  asm(opcode operands : "=" CPU_DEVICE_REGISTER_##R(result) : __VA_ARGS__); \
  return __builtin_bit_cast(CPU_DEVICE_TYPE_##R, result)

#ifdef __CUDA_ARCH__
#define CPU_DEVICE_SOURCE_BOTH CPU_DEVICE_SOURCE_DEVICE
#define CPU_DEVICE_BODY_BOTH CPU_DEVICE_BODY_DEVICE
#else
#define CPU_DEVICE_SOURCE_BOTH(T, x) cpu_device::detail::to_register(x)
#define CPU_DEVICE_BODY_BOTH(R, opcode, operands, ...) \
  CPU_DEVICE_RETURN_ON_HOST(CPU_DEVICE_TYPE_##R, opcode, __VA_ARGS__)
#endif

#define CPU_DEVICE_NARROW1(name, opcode, side, R, A)                               \
  CPU_DEVICE_SIDE_##side CPU_DEVICE_TYPE_##R name(CPU_DEVICE_TYPE_##A x) {         \
    CPU_DEVICE_BODY_##side(R, opcode, " %0, %1;", CPU_DEVICE_SOURCE_##side(A, x)); \
  }
#define CPU_DEVICE_NARROW2(name, opcode, side, R, A)                                              \
  CPU_DEVICE_SIDE_##side CPU_DEVICE_TYPE_##R name(CPU_DEVICE_TYPE_##A x, CPU_DEVICE_TYPE_##A y) { \
    CPU_DEVICE_BODY_##side(R, opcode, " %0, %1, %2;", CPU_DEVICE_SOURCE_##side(A, x),             \
                           CPU_DEVICE_SOURCE_##side(A, y));                                       \
  }
#define CPU_DEVICE_NARROW3(name, opcode, A)                                                 \
  CPU_DEVICE_INLINE CPU_DEVICE_TYPE_##A name(CPU_DEVICE_TYPE_##A x, CPU_DEVICE_TYPE_##A y,  \
                                             CPU_DEVICE_TYPE_##A z) {                       \
    CPU_DEVICE_BODY_DEVICE(A, opcode, " %0, %1, %2, %3;", CPU_DEVICE_SOURCE_DEVICE(A, x),   \
                           CPU_DEVICE_SOURCE_DEVICE(A, y), CPU_DEVICE_SOURCE_DEVICE(A, z)); \
  }
