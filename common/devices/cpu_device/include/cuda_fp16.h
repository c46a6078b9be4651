// Half precision.
#pragma once

#define __CUDA_FP16_H__
#define __CUDA_FP16_TYPES_EXIST__

#include <cstring>
#include <utility>

struct __nv_bfloat16;

#define CPU_DEVICE_TYPE_one __half
#define CPU_DEVICE_TYPE_two __half2
#define CPU_DEVICE_ONE_RAW __half_raw
#define CPU_DEVICE_TWO_RAW __half2_raw
#define CPU_DEVICE_OTHER __nv_bfloat16
#define CPU_DEVICE_NAMED(before, after) before##half##after
#define CPU_DEVICE_DOUBLED __half2half2
#define CPU_DEVICE_FORMAT ".f16"

#ifdef __CUDA_NO_HALF_CONVERSIONS__
#define CPU_DEVICE_CONVERTS 0
#else
#define CPU_DEVICE_CONVERTS 1
#endif
#ifdef __CUDA_NO_HALF_OPERATORS__
#define CPU_DEVICE_HAS_OPERATORS 0
#else
#define CPU_DEVICE_HAS_OPERATORS 1
#endif
#ifdef __CUDA_NO_HALF2_OPERATORS__
#define CPU_DEVICE_PAIR_HAS_OPERATORS 0
#else
#define CPU_DEVICE_PAIR_HAS_OPERATORS 1
#endif

#ifdef __CUDA_ARCH__
// With the compiler's own type, a product and a sum are fused as they are for float.
#define CPU_DEVICE_FUSIBLE(name, op, opcode, T)                                            \
  CPU_DEVICE_BOTH CPU_DEVICE_TYPE_##T name(CPU_DEVICE_TYPE_##T x, CPU_DEVICE_TYPE_##T y) { \
    using Native = cpu_device::detail::Native_##T;                                         \
    const Native result = __builtin_bit_cast(Native, x) op __builtin_bit_cast(Native, y);  \
    return __builtin_bit_cast(CPU_DEVICE_TYPE_##T, result);                                \
  }
namespace cpu_device::detail {
using Native_one = _Float16 __attribute__((vector_size(2)));  // clang 15 allows only vectors of it
using Native_two = _Float16 __attribute__((vector_size(4)));
}  // namespace cpu_device::detail
#else
#define CPU_DEVICE_FUSIBLE(name, op, opcode, T) CPU_DEVICE_NARROW2(name, opcode, BOTH, T, T)
#endif

#include "cpu_device/detail/narrow_types.hpp"
// Its arithmetic needs the types.
#include "cpu_device/detail/narrow_arithmetic.hpp"
#include "cpu_device/detail/narrow_intrinsics.hpp"

using half = __half;
using half2 = __half2;
using nv_half = __half;
using nv_half2 = __half2;
using __nv_half = __half;
using __nv_half2 = __half2;
using __nv_half_raw = __half_raw;
using __nv_half2_raw = __half2_raw;

#define CUDART_ZERO_FP16 __ushort_as_half(0x0000)
#define CUDART_NEG_ZERO_FP16 __ushort_as_half(0x8000)
#define CUDART_MIN_DENORM_FP16 __ushort_as_half(0x0001)
#define CUDART_ONE_FP16 __ushort_as_half(0x3C00)
#define CUDART_MAX_NORMAL_FP16 __ushort_as_half(0x7BFF)
#define CUDART_INF_FP16 __ushort_as_half(0x7C00)
#define CUDART_NAN_FP16 __ushort_as_half(0x7FFF)
