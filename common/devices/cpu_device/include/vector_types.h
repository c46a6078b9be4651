// uchar3, float4 and the rest, with CUDA's sizes and alignments, and dim3.
#pragma once

#include "cpu_device/detail/qualifiers.hpp"

// NOLINTBEGIN(bugprone-macro-parentheses): T is a type
#define CPU_DEVICE_VECTORS(name, T)                                                      \
  struct name##1 {                                                                       \
    T x;                                                                                 \
  };                                                                                     \
  struct alignas(2 * sizeof(T)) name##2 {                                                \
    T x, y;                                                                              \
  };                                                                                     \
  struct name##3 {                                                                       \
    T x, y, z;                                                                           \
  };                                                                                     \
  struct alignas(sizeof(T) < 8 ? 4 * sizeof(T) : 16) name##4 {                           \
    T x, y, z, w;                                                                        \
  };                                                                                     \
  __host__ __device__ inline name##1 make_##name##1(T x) { return {x}; }                 \
  __host__ __device__ inline name##2 make_##name##2(T x, T y) { return {x, y}; }         \
  __host__ __device__ inline name##3 make_##name##3(T x, T y, T z) { return {x, y, z}; } \
  __host__ __device__ inline name##4 make_##name##4(T x, T y, T z, T w) { return {x, y, z, w}; }
// NOLINTEND(bugprone-macro-parentheses)

CPU_DEVICE_VECTORS(char, signed char)
CPU_DEVICE_VECTORS(uchar, unsigned char)
CPU_DEVICE_VECTORS(short, short)
CPU_DEVICE_VECTORS(ushort, unsigned short)
CPU_DEVICE_VECTORS(int, int)
CPU_DEVICE_VECTORS(uint, unsigned)
CPU_DEVICE_VECTORS(long, long)
CPU_DEVICE_VECTORS(ulong, unsigned long)
CPU_DEVICE_VECTORS(longlong, long long)
CPU_DEVICE_VECTORS(ulonglong, unsigned long long)
CPU_DEVICE_VECTORS(float, float)
CPU_DEVICE_VECTORS(double, double)
#undef CPU_DEVICE_VECTORS

// Since CUDA 13, four 64-bit numbers come with a choice of alignment.
#define CPU_DEVICE_ALIGNED(name, T, bytes)                                                      \
  struct alignas(bytes) name##4_##bytes##a {                                                    \
    T x, y, z, w;                                                                               \
  };                                                                                            \
  __host__ __device__ inline name##4_##bytes##a make_##name##4_##bytes##a(T x, T y, T z, T w) { \
    return {x, y, z, w};                                                                        \
  }
#define CPU_DEVICE_VECTORS(name, T) CPU_DEVICE_ALIGNED(name, T, 16) CPU_DEVICE_ALIGNED(name, T, 32)
CPU_DEVICE_VECTORS(long, long)
CPU_DEVICE_VECTORS(ulong, unsigned long)
CPU_DEVICE_VECTORS(longlong, long long)
CPU_DEVICE_VECTORS(ulonglong, unsigned long long)
CPU_DEVICE_VECTORS(double, double)
#undef CPU_DEVICE_VECTORS
#undef CPU_DEVICE_ALIGNED

struct dim3 {
  unsigned x, y, z;

  __host__ __device__ constexpr dim3(unsigned vx = 1, unsigned vy = 1, unsigned vz = 1)
      : x(vx), y(vy), z(vz) {}
  __host__ __device__ constexpr dim3(uint3 v) : x(v.x), y(v.y), z(v.z) {}
  __host__ __device__ constexpr operator uint3() const { return {x, y, z}; }
};
