// The integer intrinsics, conversions and cache hints.
#pragma once

#include "kernel.hpp"
#include "math.hpp"

CPU_DEVICE_INLINE int __popc(unsigned x) { return __builtin_popcount(x); }
CPU_DEVICE_INLINE int __popcll(unsigned long long x) { return __builtin_popcountll(x); }
CPU_DEVICE_INLINE int __clz(unsigned x) { return x == 0 ? 32 : __builtin_clz(x); }
CPU_DEVICE_INLINE int __clzll(unsigned long long x) { return x == 0 ? 64 : __builtin_clzll(x); }
CPU_DEVICE_INLINE int __ffs(int x) { return __builtin_ffs(x); }
CPU_DEVICE_INLINE int __ffsll(long long x) { return __builtin_ffsll(x); }

CPU_DEVICE_INLINE unsigned __brev(unsigned x) {
  unsigned reversed = 0;
  for (int bit = 0; bit < 32; ++bit) reversed = reversed << 1 | (x >> bit & 1);
  return reversed;
}
CPU_DEVICE_INLINE unsigned long long __brevll(unsigned long long x) {
  return 1ull * __brev(static_cast<unsigned>(x)) << 32 | __brev(static_cast<unsigned>(x >> 32));
}

CPU_DEVICE_INLINE unsigned __byte_perm(unsigned low, unsigned high, unsigned selector) {
  const unsigned long long bytes = 1ull * high << 32 | low;
  unsigned result = 0;
  for (int i = 0; i < 4; ++i) result |= (bytes >> 8 * (selector >> 4 * i & 7) & 0xFF) << 8 * i;
  return result;
}
CPU_DEVICE_INLINE unsigned __funnelshift_l(unsigned low, unsigned high, unsigned shift) {
  return (1ull * high << 32 | low) << (shift & 31) >> 32;
}
CPU_DEVICE_INLINE unsigned __funnelshift_r(unsigned low, unsigned high, unsigned shift) {
  return (1ull * high << 32 | low) >> (shift & 31);
}

CPU_DEVICE_INLINE unsigned umin(unsigned a, unsigned b) { return min(a, b); }
CPU_DEVICE_INLINE unsigned umax(unsigned a, unsigned b) { return max(a, b); }
CPU_DEVICE_INLINE unsigned __umul24(unsigned a, unsigned b) {
  return (a & 0xFFFFFF) * (b & 0xFFFFFF);
}
CPU_DEVICE_INLINE int __mul24(int a, int b) {
  const auto low_24 = [](unsigned x) { return static_cast<int>(x << 8) >> 8; };
  return static_cast<int>(1ll * low_24(a) * low_24(b));
}
CPU_DEVICE_INLINE int __mulhi(int a, int b) { return static_cast<int>(1ll * a * b >> 32); }
CPU_DEVICE_INLINE unsigned __umulhi(unsigned a, unsigned b) { return 1ull * a * b >> 32; }
CPU_DEVICE_INLINE long long __mul64hi(long long a, long long b) {
  return static_cast<long long>(static_cast<__int128>(a) * b >> 64);
}
CPU_DEVICE_INLINE unsigned long long __umul64hi(unsigned long long a, unsigned long long b) {
  return static_cast<unsigned __int128>(a) * b >> 64;
}
CPU_DEVICE_INLINE unsigned __sad(int a, int b, unsigned sum) { return sum + max(a, b) - min(a, b); }
CPU_DEVICE_INLINE unsigned __usad(unsigned a, unsigned b, unsigned sum) {
  return sum + max(a, b) - min(a, b);
}

CPU_DEVICE_INLINE unsigned __dp4a(unsigned a, unsigned b, unsigned sum) {
  for (int at = 0; at < 32; at += 8) sum += (a >> at & 0xFF) * (b >> at & 0xFF);
  return sum;
}
CPU_DEVICE_INLINE int __dp4a(int a, int b, int sum) {
  for (int at = 0; at < 32; at += 8) {
    sum += static_cast<signed char>(a >> at) * static_cast<signed char>(b >> at);
  }
  return sum;
}

// Four unsigned bytes at a time.
#define CPU_DEVICE_BYTEWISE(name, result)                          \
  CPU_DEVICE_INLINE unsigned name(unsigned left, unsigned right) { \
    unsigned bytes = 0;                                            \
    for (int at = 0; at < 32; at += 8) {                           \
      const unsigned a = left >> at & 0xFF;                        \
      const unsigned b = right >> at & 0xFF;                       \
      bytes |= (0xFF & (result)) << at;                            \
    }                                                              \
    return bytes;                                                  \
  }
CPU_DEVICE_BYTEWISE(__vadd4, a + b)
CPU_DEVICE_BYTEWISE(__vsub4, a - b)
CPU_DEVICE_BYTEWISE(__vaddus4, min(a + b, 255u))
CPU_DEVICE_BYTEWISE(__vsubus4, a - min(a, b))
CPU_DEVICE_BYTEWISE(__vavgu4, (a + b + 1) / 2)
CPU_DEVICE_BYTEWISE(__vabsdiffu4, max(a, b) - min(a, b))
CPU_DEVICE_BYTEWISE(__vminu4, min(a, b))
CPU_DEVICE_BYTEWISE(__vmaxu4, max(a, b))
#undef CPU_DEVICE_BYTEWISE

// Two unsigned halves at a time.
CPU_DEVICE_INLINE unsigned __vminu2(unsigned a, unsigned b) {
  return min(a >> 16, b >> 16) << 16 | min(a & 0xFFFF, b & 0xFFFF);
}
CPU_DEVICE_INLINE unsigned __vmaxu2(unsigned a, unsigned b) {
  return max(a >> 16, b >> 16) << 16 | max(a & 0xFFFF, b & 0xFFFF);
}

#define CPU_DEVICE_CAST(name, From, To) \
  CPU_DEVICE_INLINE To name(From x) { return __builtin_bit_cast(To, x); }
CPU_DEVICE_CAST(__float_as_int, float, int)
CPU_DEVICE_CAST(__float_as_uint, float, unsigned)
CPU_DEVICE_CAST(__int_as_float, int, float)
CPU_DEVICE_CAST(__uint_as_float, unsigned, float)
CPU_DEVICE_CAST(__double_as_longlong, double, long long)
CPU_DEVICE_CAST(__longlong_as_double, long long, double)
#undef CPU_DEVICE_CAST

namespace cpu_device::detail {

// A GPU's conversions stop at the ends of the range, and make 0 of NaN.
template <typename To>
CPU_DEVICE_INLINE To saturated(double whole, To lowest, To highest) {
  if (__builtin_isnan(whole)) return 0;
  if (whole >= static_cast<double>(highest)) return highest;
  return whole <= static_cast<double>(lowest) ? lowest : static_cast<To>(whole);
}

}  // namespace cpu_device::detail

#define CPU_DEVICE_ROUNDING(name, From, To, lowest, highest, round)                  \
  CPU_DEVICE_INLINE To name(From x) {                                                \
    return cpu_device::detail::saturated<To>(__builtin_##round(x), lowest, highest); \
  }
#define CPU_DEVICE_ROUNDINGS(name, ...)              \
  CPU_DEVICE_ROUNDING(name##_rn, __VA_ARGS__, rint)  \
  CPU_DEVICE_ROUNDING(name##_rz, __VA_ARGS__, trunc) \
  CPU_DEVICE_ROUNDING(name##_ru, __VA_ARGS__, ceil)  \
  CPU_DEVICE_ROUNDING(name##_rd, __VA_ARGS__, floor)
CPU_DEVICE_ROUNDINGS(__float2int, float, int, INT_MIN, INT_MAX)
CPU_DEVICE_ROUNDINGS(__float2uint, float, unsigned, 0, UINT_MAX)
CPU_DEVICE_ROUNDINGS(__float2ll, float, long long, LLONG_MIN, LLONG_MAX)
CPU_DEVICE_ROUNDINGS(__double2int, double, int, INT_MIN, INT_MAX)
CPU_DEVICE_ROUNDINGS(__double2uint, double, unsigned, 0, UINT_MAX)
CPU_DEVICE_ROUNDINGS(__double2ll, double, long long, LLONG_MIN, LLONG_MAX)
#undef CPU_DEVICE_ROUNDINGS
#undef CPU_DEVICE_ROUNDING

CPU_DEVICE_INLINE float __int2float_rn(int x) { return static_cast<float>(x); }
CPU_DEVICE_INLINE float __uint2float_rn(unsigned x) { return static_cast<float>(x); }
CPU_DEVICE_INLINE float __double2float_rn(double x) { return static_cast<float>(x); }
CPU_DEVICE_INLINE double __int2double_rn(int x) { return x; }

// There are no caches to give hints to.
#define CPU_DEVICE_HINTS(load, store)                                         \
  template <typename T>                                                       \
  CPU_DEVICE_INLINE T load(const T* address) {                                \
    return *address;                                                          \
  }                                                                           \
  template <typename T>                                                       \
  CPU_DEVICE_INLINE void store(T* address, std::remove_volatile_t<T> value) { \
    *address = value;                                                         \
  }
CPU_DEVICE_HINTS(__ldg, __stwb)
CPU_DEVICE_HINTS(__ldca, __stwt)
CPU_DEVICE_HINTS(__ldcg, __stcg)
CPU_DEVICE_HINTS(__ldcs, __stcs)
#undef CPU_DEVICE_HINTS
