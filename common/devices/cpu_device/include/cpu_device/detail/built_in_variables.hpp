// threadIdx, blockIdx, blockDim, gridDim and warpSize.
#pragma once

#include "../../vector_types.h"
#include "instructions.hpp"

#define CPU_DEVICE_BUILT_IN(name, Type, special)                                               \
  struct __##name##_t {                                                                        \
    __declspec(property(get = get_x)) unsigned x;                                              \
    __declspec(property(get = get_y)) unsigned y;                                              \
    __declspec(property(get = get_z)) unsigned z;                                              \
    static CPU_DEVICE_INLINE unsigned get_x() { return __nvvm_read_ptx_sreg_##special##_x(); } \
    static CPU_DEVICE_INLINE unsigned get_y() { return __nvvm_read_ptx_sreg_##special##_y(); } \
    static CPU_DEVICE_INLINE unsigned get_z() { return __nvvm_read_ptx_sreg_##special##_z(); } \
    CPU_DEVICE_INLINE operator uint3() const { return {x, y, z}; }                             \
    CPU_DEVICE_INLINE operator dim3() const { return {x, y, z}; }                              \
  };                                                                                           \
  static const __device__ __##name##_t name{};
CPU_DEVICE_BUILT_IN(threadIdx, uint3, tid)
CPU_DEVICE_BUILT_IN(blockIdx, uint3, ctaid)
CPU_DEVICE_BUILT_IN(blockDim, dim3, ntid)
CPU_DEVICE_BUILT_IN(gridDim, dim3, nctaid)
#undef CPU_DEVICE_BUILT_IN

constexpr int warpSize = 32;
