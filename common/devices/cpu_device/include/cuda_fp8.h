// CUB 2 includes this whether or not a program uses it. A use of its types is refused.
#pragma once

#include "cuda_bf16.h"
#include "cuda_fp16.h"

#define CPU_DEVICE_FP8(name) \
  struct __attribute__((unavailable("the CPU device has no 8-bit floats; use a GPU"))) name;
#ifdef __CUDACC__
CPU_DEVICE_FP8(__nv_fp8_e4m3)
CPU_DEVICE_FP8(__nv_fp8_e5m2)
#endif
#undef CPU_DEVICE_FP8
