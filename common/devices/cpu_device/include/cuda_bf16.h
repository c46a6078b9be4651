// bfloat16: a float's range with 8 bits of precision.
#pragma once

#define __CUDA_BF16_H__
#define __CUDA_BF16_TYPES_EXIST__

#include "cuda_fp16.h"

#define CPU_DEVICE_TYPE_one __nv_bfloat16
#define CPU_DEVICE_TYPE_two __nv_bfloat162
#define CPU_DEVICE_ONE_RAW __nv_bfloat16_raw
#define CPU_DEVICE_TWO_RAW __nv_bfloat162_raw
#define CPU_DEVICE_OTHER __half
#define CPU_DEVICE_NAMED(before, after) before##bfloat16##after
#define CPU_DEVICE_DOUBLED __bfloat162bfloat162
#define CPU_DEVICE_FORMAT ".bf16"

#ifdef __CUDA_NO_BFLOAT16_CONVERSIONS__
#define CPU_DEVICE_CONVERTS 0
#else
#define CPU_DEVICE_CONVERTS 1
#endif
#ifdef __CUDA_NO_BFLOAT16_OPERATORS__
#define CPU_DEVICE_HAS_OPERATORS 0
#else
#define CPU_DEVICE_HAS_OPERATORS 1
#endif
#ifdef __CUDA_NO_BFLOAT162_OPERATORS__
#define CPU_DEVICE_PAIR_HAS_OPERATORS 0
#else
#define CPU_DEVICE_PAIR_HAS_OPERATORS 1
#endif

// Compute capability 8.6 does not fuse them.
#define CPU_DEVICE_FUSIBLE(name, op, opcode, T) CPU_DEVICE_NARROW2(name, opcode, BOTH, T, T)

#include "cpu_device/detail/narrow_types.hpp"
// Its arithmetic needs the types.
#include "cpu_device/detail/narrow_arithmetic.hpp"
#include "cpu_device/detail/narrow_intrinsics.hpp"

using nv_bfloat16 = __nv_bfloat16;
using nv_bfloat162 = __nv_bfloat162;

#ifndef __CUDA_NO_HALF_CONVERSIONS__
CPU_DEVICE_BOTH __half::__half(__nv_bfloat16 x) : __half(__bfloat162float(x)) {}
#endif
#ifndef __CUDA_NO_BFLOAT16_CONVERSIONS__
CPU_DEVICE_BOTH __nv_bfloat16::__nv_bfloat16(__half x) : __nv_bfloat16(__half2float(x)) {}
#endif

#define CUDART_ZERO_BF16 __ushort_as_bfloat16(0x0000)
#define CUDART_NEG_ZERO_BF16 __ushort_as_bfloat16(0x8000)
#define CUDART_MIN_DENORM_BF16 __ushort_as_bfloat16(0x0001)
#define CUDART_ONE_BF16 __ushort_as_bfloat16(0x3F80)
#define CUDART_MAX_NORMAL_BF16 __ushort_as_bfloat16(0x7F7F)
#define CUDART_INF_BF16 __ushort_as_bfloat16(0x7F80)
#define CUDART_NAN_BF16 __ushort_as_bfloat16(0x7FFF)
