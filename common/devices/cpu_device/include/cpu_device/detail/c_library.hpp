// The few parts of the C library, beside maths, that a kernel may call.
#pragma once

#include <stddef.h>

#include "instructions.hpp"

#ifdef __CUDA_ARCH__
extern "C" __device__ int printf(const char* format, ...);
#else
// nvcc wants <stdio.h> for a kernel's printf too. That is what completes this struct.
struct _IO_FILE;
template <typename File = _IO_FILE, size_t = sizeof(File), typename... Values>
__device__ int printf(const char* format, Values... values);
#endif

extern "C" {
__device__ void* malloc(size_t bytes) noexcept __attribute__((malloc));
__device__ void free(void* memory) noexcept;
[[noreturn]] __device__ void __assertfail(const char* condition, const char* file, unsigned line,
                                          const char* function, size_t character_bytes);
}

[[noreturn]] CPU_DEVICE_INLINE void __assert_fail(const char* condition, const char* file,
                                                  unsigned line, const char* function) {
  __assertfail(condition, file, line, function, 1);
}

CPU_DEVICE_INLINE void* memcpy(void* to, const void* from, size_t bytes) {
  return __builtin_memcpy(to, from, bytes);
}
CPU_DEVICE_INLINE void* memset(void* to, int value, size_t bytes) {
  return __builtin_memset(to, value, bytes);
}

CPU_DEVICE_INLINE long long clock64() {
  long long cycles;
  asm volatile("mov.u64 %0, %%clock64;" : "=l"(cycles)::"memory");
  return cycles;
}
CPU_DEVICE_INLINE long clock() { return clock64(); }
