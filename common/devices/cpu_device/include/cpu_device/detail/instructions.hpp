// Macros that define a device function as one PTX instruction. The types go by PTX's names, with
// the result's first. An opcode that starts with "builtin." is a function of the CPU device's own.
#pragma once

#include "qualifiers.hpp"

#define CPU_DEVICE_INLINE __device__ inline __attribute__((always_inline))
#define CPU_DEVICE_BOTH __host__ __device__ inline __attribute__((always_inline))

#define CPU_DEVICE_TYPE_s16 short
#define CPU_DEVICE_TYPE_u16 unsigned short
#define CPU_DEVICE_TYPE_s32 int
#define CPU_DEVICE_TYPE_u32 unsigned
#define CPU_DEVICE_TYPE_s64 long long
#define CPU_DEVICE_TYPE_u64 unsigned long long
#define CPU_DEVICE_TYPE_long long
#define CPU_DEVICE_TYPE_f32 float
#define CPU_DEVICE_TYPE_f64 double

#define CPU_DEVICE_REGISTER_s16 "h"
#define CPU_DEVICE_REGISTER_u16 "h"
#define CPU_DEVICE_REGISTER_s32 "r"
#define CPU_DEVICE_REGISTER_u32 "r"
#define CPU_DEVICE_REGISTER_s64 "l"
#define CPU_DEVICE_REGISTER_u64 "l"
#define CPU_DEVICE_REGISTER_long "l"
#define CPU_DEVICE_REGISTER_f32 "f"
#define CPU_DEVICE_REGISTER_f64 "d"

#define CPU_DEVICE_RETURN(R, instruction, ...)                          \
  CPU_DEVICE_TYPE_##R result;                                           \
  asm(instruction : "=" CPU_DEVICE_REGISTER_##R(result) : __VA_ARGS__); \
  return result

#define CPU_DEVICE_PTX1(name, opcode, R, A)                              \
  CPU_DEVICE_INLINE CPU_DEVICE_TYPE_##R name(CPU_DEVICE_TYPE_##A x) {    \
    CPU_DEVICE_RETURN(R, opcode " %0, %1;", CPU_DEVICE_REGISTER_##A(x)); \
  }
#define CPU_DEVICE_PTX2(name, opcode, R, A, B)                                               \
  CPU_DEVICE_INLINE CPU_DEVICE_TYPE_##R name(CPU_DEVICE_TYPE_##A x, CPU_DEVICE_TYPE_##B y) { \
    CPU_DEVICE_RETURN(R, opcode " %0, %1, %2;", CPU_DEVICE_REGISTER_##A(x),                  \
                      CPU_DEVICE_REGISTER_##B(y));                                           \
  }
#define CPU_DEVICE_PTX3(name, opcode, R, A, B, C)                                          \
  CPU_DEVICE_INLINE CPU_DEVICE_TYPE_##R name(CPU_DEVICE_TYPE_##A x, CPU_DEVICE_TYPE_##B y, \
                                             CPU_DEVICE_TYPE_##C z) {                      \
    CPU_DEVICE_RETURN(R, opcode " %0, %1, %2, %3;", CPU_DEVICE_REGISTER_##A(x),            \
                      CPU_DEVICE_REGISTER_##B(y), CPU_DEVICE_REGISTER_##C(z));             \
  }

// name_rn, name_rz, name_ru and name_rd, whose opcodes have PTX's rounding between `head` and
// `tail`.
#define CPU_DEVICE_ROUNDINGS(DEFINE, name, head, tail, ...) \
  DEFINE(name##_rn, head ".rn" tail, __VA_ARGS__)           \
  DEFINE(name##_rz, head ".rz" tail, __VA_ARGS__)           \
  DEFINE(name##_ru, head ".rp" tail, __VA_ARGS__)           \
  DEFINE(name##_rd, head ".rm" tail, __VA_ARGS__)
