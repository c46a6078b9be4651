// The intrinsics for floats, for conversions and for integers.
#pragma once

#include "../../vector_types.h"
#include "instructions.hpp"

// Floats with a chosen rounding. These are never fused into multiply-adds.
CPU_DEVICE_ROUNDINGS(CPU_DEVICE_PTX2, __fadd, "add", ".f32", f32, f32, f32)
CPU_DEVICE_ROUNDINGS(CPU_DEVICE_PTX2, __fsub, "sub", ".f32", f32, f32, f32)
CPU_DEVICE_ROUNDINGS(CPU_DEVICE_PTX2, __fmul, "mul", ".f32", f32, f32, f32)
CPU_DEVICE_ROUNDINGS(CPU_DEVICE_PTX2, __fdiv, "div", ".f32", f32, f32, f32)
CPU_DEVICE_ROUNDINGS(CPU_DEVICE_PTX3, __fmaf, "fma", ".f32", f32, f32, f32, f32)
CPU_DEVICE_ROUNDINGS(CPU_DEVICE_PTX3, __fmaf_ieee, "fma", ".f32", f32, f32, f32, f32)
CPU_DEVICE_ROUNDINGS(CPU_DEVICE_PTX1, __frcp, "rcp", ".f32", f32, f32)
CPU_DEVICE_ROUNDINGS(CPU_DEVICE_PTX1, __fsqrt, "sqrt", ".f32", f32, f32)
CPU_DEVICE_ROUNDINGS(CPU_DEVICE_PTX2, __dadd, "add", ".f64", f64, f64, f64)
CPU_DEVICE_ROUNDINGS(CPU_DEVICE_PTX2, __dsub, "sub", ".f64", f64, f64, f64)
CPU_DEVICE_ROUNDINGS(CPU_DEVICE_PTX2, __dmul, "mul", ".f64", f64, f64, f64)
CPU_DEVICE_ROUNDINGS(CPU_DEVICE_PTX2, __ddiv, "div", ".f64", f64, f64, f64)
CPU_DEVICE_ROUNDINGS(CPU_DEVICE_PTX3, __fma, "fma", ".f64", f64, f64, f64, f64)
CPU_DEVICE_ROUNDINGS(CPU_DEVICE_PTX1, __drcp, "rcp", ".f64", f64, f64)
CPU_DEVICE_ROUNDINGS(CPU_DEVICE_PTX1, __dsqrt, "sqrt", ".f64", f64, f64)
CPU_DEVICE_PTX1(__frsqrt_rn, "builtin.rsqrtf", f32, f32)
CPU_DEVICE_PTX1(__saturatef, "cvt.sat.f32.f32", f32, f32)

// The fast approximations.
CPU_DEVICE_PTX2(__fdividef, "div.approx.f32", f32, f32, f32)
CPU_DEVICE_PTX1(__tanhf, "tanh.approx.f32", f32, f32)
CPU_DEVICE_PTX1(__log2f, "lg2.approx.f32", f32, f32)
CPU_DEVICE_PTX1(__sinf, "builtin.fast_sinf", f32, f32)
CPU_DEVICE_PTX1(__cosf, "builtin.fast_cosf", f32, f32)
CPU_DEVICE_PTX1(__tanf, "builtin.fast_tanf", f32, f32)
CPU_DEVICE_PTX1(__expf, "builtin.fast_expf", f32, f32)
CPU_DEVICE_PTX1(__exp10f, "builtin.fast_exp10f", f32, f32)
CPU_DEVICE_PTX1(__logf, "builtin.fast_logf", f32, f32)
CPU_DEVICE_PTX1(__log10f, "builtin.fast_log10f", f32, f32)
CPU_DEVICE_PTX2(__powf, "builtin.fast_powf", f32, f32, f32)
CPU_DEVICE_INLINE void __sincosf(float x, float* sine, float* cosine) {
  *sine = __sinf(x);
  *cosine = __cosf(x);
}

// Conversions.
#define CPU_DEVICE_TO_INTEGER(name, To, From) \
  CPU_DEVICE_ROUNDINGS(CPU_DEVICE_PTX1, name, "cvt", "i." #To "." #From, To, From)
#define CPU_DEVICE_TO_REAL(name, To, From) \
  CPU_DEVICE_ROUNDINGS(CPU_DEVICE_PTX1, name, "cvt", "." #To "." #From, To, From)
CPU_DEVICE_TO_INTEGER(__float2int, s32, f32)
CPU_DEVICE_TO_INTEGER(__float2uint, u32, f32)
CPU_DEVICE_TO_INTEGER(__float2ll, s64, f32)
CPU_DEVICE_TO_INTEGER(__float2ull, u64, f32)
CPU_DEVICE_TO_INTEGER(__double2int, s32, f64)
CPU_DEVICE_TO_INTEGER(__double2uint, u32, f64)
CPU_DEVICE_TO_INTEGER(__double2ll, s64, f64)
CPU_DEVICE_TO_INTEGER(__double2ull, u64, f64)
CPU_DEVICE_TO_REAL(__int2float, f32, s32)
CPU_DEVICE_TO_REAL(__uint2float, f32, u32)
CPU_DEVICE_TO_REAL(__ll2float, f32, s64)
CPU_DEVICE_TO_REAL(__ull2float, f32, u64)
CPU_DEVICE_TO_REAL(__double2float, f32, f64)
CPU_DEVICE_TO_REAL(__ll2double, f64, s64)
CPU_DEVICE_TO_REAL(__ull2double, f64, u64)
#undef CPU_DEVICE_TO_REAL
#undef CPU_DEVICE_TO_INTEGER
CPU_DEVICE_INLINE double __int2double_rn(int x) { return x; }
CPU_DEVICE_INLINE double __uint2double_rn(unsigned x) { return x; }

#define CPU_DEVICE_CAST(name, To, From) \
  CPU_DEVICE_INLINE To name(From x) { return __builtin_bit_cast(To, x); }
CPU_DEVICE_CAST(__float_as_int, int, float)
CPU_DEVICE_CAST(__float_as_uint, unsigned, float)
CPU_DEVICE_CAST(__int_as_float, float, int)
CPU_DEVICE_CAST(__uint_as_float, float, unsigned)
CPU_DEVICE_CAST(__double_as_longlong, long long, double)
CPU_DEVICE_CAST(__longlong_as_double, double, long long)
#undef CPU_DEVICE_CAST
CPU_DEVICE_INLINE int __double2hiint(double x) {
  return static_cast<int>(__double_as_longlong(x) >> 32);
}
CPU_DEVICE_INLINE int __double2loint(double x) { return static_cast<int>(__double_as_longlong(x)); }
CPU_DEVICE_INLINE double __hiloint2double(int high, int low) {
  CPU_DEVICE_RETURN(f64, "mov.b64 %0, {%1, %2};", "r"(low), "r"(high));
}

// Integers.
CPU_DEVICE_PTX1(__popc, "popc.b32", s32, u32)
CPU_DEVICE_PTX1(__popcll, "popc.b64", s32, u64)
CPU_DEVICE_PTX1(__clz, "clz.b32", s32, s32)
CPU_DEVICE_PTX1(__clzll, "clz.b64", s32, s64)
CPU_DEVICE_PTX1(__ffs, "builtin.ffs", s32, s32)
CPU_DEVICE_PTX1(__ffsll, "builtin.ffs", s32, s64)
CPU_DEVICE_PTX1(__brev, "brev.b32", u32, u32)
CPU_DEVICE_PTX1(__brevll, "brev.b64", u64, u64)
CPU_DEVICE_PTX3(__fns, "fns.b32", u32, u32, u32, s32)
CPU_DEVICE_PTX2(__mul24, "mul24.lo.s32", s32, s32, s32)
CPU_DEVICE_PTX2(__umul24, "mul24.lo.u32", u32, u32, u32)
CPU_DEVICE_PTX2(__mulhi, "mul.hi.s32", s32, s32, s32)
CPU_DEVICE_PTX2(__umulhi, "mul.hi.u32", u32, u32, u32)
CPU_DEVICE_PTX2(__mul64hi, "mul.hi.s64", s64, s64, s64)
CPU_DEVICE_PTX2(__umul64hi, "mul.hi.u64", u64, u64, u64)
CPU_DEVICE_PTX3(__sad, "sad.s32", u32, s32, s32, u32)
CPU_DEVICE_PTX3(__usad, "sad.u32", u32, u32, u32, u32)
CPU_DEVICE_PTX3(__funnelshift_l, "shf.l.wrap.b32", u32, u32, u32, u32)
CPU_DEVICE_PTX3(__funnelshift_lc, "shf.l.clamp.b32", u32, u32, u32, u32)
CPU_DEVICE_PTX3(__funnelshift_r, "shf.r.wrap.b32", u32, u32, u32, u32)
CPU_DEVICE_PTX3(__funnelshift_rc, "shf.r.clamp.b32", u32, u32, u32, u32)
CPU_DEVICE_INLINE unsigned __byte_perm(unsigned low, unsigned high, unsigned selector) {
  CPU_DEVICE_RETURN(u32, "prmt.b32 %0, %1, %2, %3;", "r"(low), "r"(high), "r"(selector & 0x7777));
}

CPU_DEVICE_INLINE int __hadd(int x, int y) { return (x & y) + ((x ^ y) >> 1); }
CPU_DEVICE_INLINE int __rhadd(int x, int y) { return (x | y) - ((x ^ y) >> 1); }
CPU_DEVICE_INLINE unsigned __uhadd(unsigned x, unsigned y) { return (x & y) + ((x ^ y) >> 1); }
CPU_DEVICE_INLINE unsigned __urhadd(unsigned x, unsigned y) { return (x | y) - ((x ^ y) >> 1); }

CPU_DEVICE_BOTH unsigned short __nv_bswap16(unsigned short x) { return __builtin_bswap16(x); }
CPU_DEVICE_BOTH unsigned __nv_bswap32(unsigned x) { return __builtin_bswap32(x); }
CPU_DEVICE_BOTH unsigned long long __nv_bswap64(unsigned long long x) {
  return __builtin_bswap64(x);
}

#define CPU_DEVICE_DOT_PRODUCT(name, opcode, R, T, A, B)                  \
  CPU_DEVICE_PTX3(name, opcode "." #R "." #R, R, R, R, R)                 \
  CPU_DEVICE_INLINE T name(A x, B y, T sum) {                             \
    return name(__builtin_bit_cast(T, x), __builtin_bit_cast(T, y), sum); \
  }
CPU_DEVICE_DOT_PRODUCT(__dp4a, "dp4a", s32, int, char4, char4)
CPU_DEVICE_DOT_PRODUCT(__dp4a, "dp4a", u32, unsigned, uchar4, uchar4)
CPU_DEVICE_DOT_PRODUCT(__dp2a_lo, "dp2a.lo", s32, int, short2, char4)
CPU_DEVICE_DOT_PRODUCT(__dp2a_lo, "dp2a.lo", u32, unsigned, ushort2, uchar4)
CPU_DEVICE_DOT_PRODUCT(__dp2a_hi, "dp2a.hi", s32, int, short2, char4)
CPU_DEVICE_DOT_PRODUCT(__dp2a_hi, "dp2a.hi", u32, unsigned, ushort2, uchar4)
#undef CPU_DEVICE_DOT_PRODUCT
