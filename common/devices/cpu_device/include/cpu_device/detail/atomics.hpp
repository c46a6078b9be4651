// atomicAdd and its relatives, for just the types that CUDA has them for.
#pragma once

#include "instructions.hpp"

// NOLINTBEGIN(bugprone-macro-parentheses): these are declarations
#define CPU_DEVICE_ATOMIC(name, opcode, T)                                 \
  CPU_DEVICE_INLINE CPU_DEVICE_TYPE_##T name(CPU_DEVICE_TYPE_##T* address, \
                                             CPU_DEVICE_TYPE_##T value) {  \
    asm volatile(opcode " %0, [%1], %2;"                                   \
                 : "=" CPU_DEVICE_REGISTER_##T(value)                      \
                 : "l"(address), CPU_DEVICE_REGISTER_##T(value)            \
                 : "memory");                                              \
    return value;                                                          \
  }
#define CPU_DEVICE_SUBTRACTION(name, opcode, T)                            \
  CPU_DEVICE_INLINE CPU_DEVICE_TYPE_##T name(CPU_DEVICE_TYPE_##T* address, \
                                             CPU_DEVICE_TYPE_##T value) {  \
    asm volatile(opcode " %0, [%1], %2;"                                   \
                 : "=r"(value)                                             \
                 : "l"(address), "r"(0u - value)                           \
                 : "memory");                                              \
    return value;                                                          \
  }
#define CPU_DEVICE_SWAP(name, opcode, T)                                                           \
  CPU_DEVICE_INLINE CPU_DEVICE_TYPE_##T name(                                                      \
      CPU_DEVICE_TYPE_##T* address, CPU_DEVICE_TYPE_##T expected, CPU_DEVICE_TYPE_##T value) {     \
    asm volatile(opcode " %0, [%1], %2, %3;"                                                       \
                 : "=" CPU_DEVICE_REGISTER_##T(value)                                              \
                 : "l"(address), CPU_DEVICE_REGISTER_##T(expected), CPU_DEVICE_REGISTER_##T(value) \
                 : "memory");                                                                      \
    return value;                                                                                  \
  }
// NOLINTEND(bugprone-macro-parentheses)
#define CPU_DEVICE_SCOPES(DEFINE, name, operation, T) \
  DEFINE(name, "atom." operation, T)                  \
  DEFINE(name##_block, "atom.cta." operation, T)      \
  DEFINE(name##_system, "atom.sys." operation, T)
#define CPU_DEVICE_ATOMICS(name, operation, T) \
  CPU_DEVICE_SCOPES(CPU_DEVICE_ATOMIC, name, operation, T)

CPU_DEVICE_ATOMICS(atomicAdd, "add.s32", s32)
CPU_DEVICE_ATOMICS(atomicAdd, "add.u32", u32)
CPU_DEVICE_ATOMICS(atomicAdd, "add.u64", u64)
CPU_DEVICE_ATOMICS(atomicAdd, "add.f32", f32)
CPU_DEVICE_ATOMICS(atomicAdd, "add.f64", f64)
CPU_DEVICE_SCOPES(CPU_DEVICE_SUBTRACTION, atomicSub, "add.s32", s32)
CPU_DEVICE_SCOPES(CPU_DEVICE_SUBTRACTION, atomicSub, "add.u32", u32)
CPU_DEVICE_ATOMICS(atomicInc, "inc.u32", u32)
CPU_DEVICE_ATOMICS(atomicDec, "dec.u32", u32)
CPU_DEVICE_ATOMICS(atomicExch, "exch.b32", s32)
CPU_DEVICE_ATOMICS(atomicExch, "exch.b32", u32)
CPU_DEVICE_ATOMICS(atomicExch, "exch.b64", u64)
CPU_DEVICE_ATOMICS(atomicExch, "exch.b32", f32)
CPU_DEVICE_SCOPES(CPU_DEVICE_SWAP, atomicCAS, "cas.b32", s32)
CPU_DEVICE_SCOPES(CPU_DEVICE_SWAP, atomicCAS, "cas.b32", u32)
CPU_DEVICE_SCOPES(CPU_DEVICE_SWAP, atomicCAS, "cas.b64", u64)
CPU_DEVICE_SWAP(atomicCAS, "atom.cas.b16", u16)

#define CPU_DEVICE_INTEGER_ATOMICS(T, bits)     \
  CPU_DEVICE_ATOMICS(atomicMin, "min." #T, T)   \
  CPU_DEVICE_ATOMICS(atomicMax, "max." #T, T)   \
  CPU_DEVICE_ATOMICS(atomicAnd, "and." bits, T) \
  CPU_DEVICE_ATOMICS(atomicOr, "or." bits, T)   \
  CPU_DEVICE_ATOMICS(atomicXor, "xor." bits, T)
CPU_DEVICE_INTEGER_ATOMICS(s32, "b32")
CPU_DEVICE_INTEGER_ATOMICS(u32, "b32")
CPU_DEVICE_INTEGER_ATOMICS(s64, "b64")
CPU_DEVICE_INTEGER_ATOMICS(u64, "b64")
#undef CPU_DEVICE_INTEGER_ATOMICS
#undef CPU_DEVICE_ATOMICS
#undef CPU_DEVICE_SCOPES
#undef CPU_DEVICE_SWAP
#undef CPU_DEVICE_SUBTRACTION
#undef CPU_DEVICE_ATOMIC
