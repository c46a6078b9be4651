// The intrinsics that work on the two halves or the four bytes of a word.
#pragma once

#include "math_additions.hpp"

#define CPU_DEVICE_VIDEO(name, opcode)                                \
  CPU_DEVICE_INLINE unsigned name(unsigned x, unsigned y) {           \
    CPU_DEVICE_RETURN(u32, opcode " %0, %1, %2, 0;", "r"(x), "r"(y)); \
  }
#define CPU_DEVICE_UNSIGNED ".u32.u32.u32"
#define CPU_DEVICE_SIGNED ".s32.s32.s32"

// A part of __vset's result is 1 or 0, and a part of __vcmp's is all ones or 0.
#define CPU_DEVICE_COMPARISON(name, n, modifiers)                      \
  CPU_DEVICE_VIDEO(__vset##name##n, "vset" #n modifiers)               \
  CPU_DEVICE_INLINE unsigned __vcmp##name##n(unsigned x, unsigned y) { \
    return __vset##name##n(x, y) * ((1u << 32 / (n)) - 1);             \
  }
#define CPU_DEVICE_ORDER(relation, n)                          \
  CPU_DEVICE_COMPARISON(relation##s, n, ".s32.s32." #relation) \
  CPU_DEVICE_COMPARISON(relation##u, n, ".u32.u32." #relation)

#define CPU_DEVICE_SIMD(n, lowest_bits)                                                        \
  CPU_DEVICE_VIDEO(__vadd##n, "vadd" #n CPU_DEVICE_UNSIGNED)                                   \
  CPU_DEVICE_VIDEO(__vaddss##n, "vadd" #n CPU_DEVICE_SIGNED ".sat")                            \
  CPU_DEVICE_VIDEO(__vaddus##n, "vadd" #n CPU_DEVICE_UNSIGNED ".sat")                          \
  CPU_DEVICE_VIDEO(__vsub##n, "vsub" #n CPU_DEVICE_UNSIGNED)                                   \
  CPU_DEVICE_VIDEO(__vsubss##n, "vsub" #n CPU_DEVICE_SIGNED ".sat")                            \
  CPU_DEVICE_VIDEO(__vsubus##n, "vsub" #n CPU_DEVICE_UNSIGNED ".sat")                          \
  CPU_DEVICE_VIDEO(__vavgs##n, "vavrg" #n CPU_DEVICE_SIGNED)                                   \
  CPU_DEVICE_VIDEO(__vavgu##n, "vavrg" #n CPU_DEVICE_UNSIGNED)                                 \
  CPU_DEVICE_VIDEO(__vmins##n, "vmin" #n CPU_DEVICE_SIGNED)                                    \
  CPU_DEVICE_VIDEO(__vminu##n, "vmin" #n CPU_DEVICE_UNSIGNED)                                  \
  CPU_DEVICE_VIDEO(__vmaxs##n, "vmax" #n CPU_DEVICE_SIGNED)                                    \
  CPU_DEVICE_VIDEO(__vmaxu##n, "vmax" #n CPU_DEVICE_UNSIGNED)                                  \
  CPU_DEVICE_VIDEO(__vabsdiffs##n, "vabsdiff" #n CPU_DEVICE_SIGNED)                            \
  CPU_DEVICE_VIDEO(__vabsdiffu##n, "vabsdiff" #n CPU_DEVICE_UNSIGNED)                          \
  CPU_DEVICE_VIDEO(__vsads##n, "vabsdiff" #n CPU_DEVICE_SIGNED ".add")                         \
  CPU_DEVICE_VIDEO(__vsadu##n, "vabsdiff" #n CPU_DEVICE_UNSIGNED ".add")                       \
  CPU_DEVICE_COMPARISON(eq, n, ".u32.u32.eq")                                                  \
  CPU_DEVICE_COMPARISON(ne, n, ".u32.u32.ne")                                                  \
  CPU_DEVICE_ORDER(lt, n)                                                                      \
  CPU_DEVICE_ORDER(le, n)                                                                      \
  CPU_DEVICE_ORDER(gt, n)                                                                      \
  CPU_DEVICE_ORDER(ge, n)                                                                      \
  CPU_DEVICE_INLINE unsigned __vneg##n(unsigned x) { return __vsub##n(0, x); }                 \
  CPU_DEVICE_INLINE unsigned __vnegss##n(unsigned x) { return __vsubss##n(0, x); }             \
  CPU_DEVICE_INLINE unsigned __vabs##n(unsigned x) { return __vabsdiffs##n(x, 0); }            \
  CPU_DEVICE_INLINE unsigned __vabsss##n(unsigned x) { return __vmaxs##n(x, __vnegss##n(x)); } \
  CPU_DEVICE_INLINE unsigned __vhaddu##n(unsigned x, unsigned y) {                             \
    return (x & y) + (((x ^ y) & ~(lowest_bits)) >> 1);                                        \
  }
CPU_DEVICE_SIMD(2, 0x00010001u)
CPU_DEVICE_SIMD(4, 0x01010101u)
#undef CPU_DEVICE_SIMD
#undef CPU_DEVICE_ORDER
#undef CPU_DEVICE_COMPARISON
#undef CPU_DEVICE_SIGNED
#undef CPU_DEVICE_UNSIGNED
#undef CPU_DEVICE_VIDEO

// The intrinsics for dynamic programming, which the host has too.
namespace cpu_device::detail {

// NOLINTBEGIN(bugprone-macro-parentheses): T and Half are types
#define CPU_DEVICE_WHOLE(type, T)                                \
  CPU_DEVICE_BOTH T add_##type(T x, T y) { return 0u + x + y; }  \
  CPU_DEVICE_BOTH T min_##type(T x, T y) { return ::min(x, y); } \
  CPU_DEVICE_BOTH T max_##type(T x, T y) { return ::max(x, y); }
#define CPU_DEVICE_HALVES_OF(name, type, Half)                        \
  CPU_DEVICE_BOTH unsigned name##_##type(unsigned x, unsigned y) {    \
    return (name##_s32((Half)x, (Half)y) & 0xFFFFu) |                 \
           (0u + name##_s32((Half)(x >> 16), (Half)(y >> 16))) << 16; \
  }
#define CPU_DEVICE_HALVES(type, Half)   \
  CPU_DEVICE_HALVES_OF(add, type, Half) \
  CPU_DEVICE_HALVES_OF(min, type, Half) \
  CPU_DEVICE_HALVES_OF(max, type, Half)
CPU_DEVICE_WHOLE(s32, int)
CPU_DEVICE_WHOLE(u32, unsigned)
CPU_DEVICE_HALVES(s16x2, short)
CPU_DEVICE_HALVES(u16x2, unsigned short)
#undef CPU_DEVICE_HALVES
#undef CPU_DEVICE_HALVES_OF
#undef CPU_DEVICE_WHOLE

}  // namespace cpu_device::detail

#define CPU_DEVICE_OF_THREE(best, type, T)                                                \
  CPU_DEVICE_BOTH T __vi##best##3##_##type(T x, T y, T z) {                               \
    return cpu_device::detail::best##_##type(cpu_device::detail::best##_##type(x, y), z); \
  }                                                                                       \
  CPU_DEVICE_BOTH T __viadd##best##_##type(T x, T y, T z) {                               \
    return cpu_device::detail::best##_##type(cpu_device::detail::add_##type(x, y), z);    \
  }
#define CPU_DEVICE_RECTIFIED(best, type, T)                                            \
  CPU_DEVICE_BOTH T __vi##best##_##type##_relu(T x, T y) {                             \
    return cpu_device::detail::max_##type(cpu_device::detail::best##_##type(x, y), 0); \
  }                                                                                    \
  CPU_DEVICE_BOTH T __vi##best##3##_##type##_relu(T x, T y, T z) {                     \
    return cpu_device::detail::max_##type(__vi##best##3##_##type(x, y, z), 0);         \
  }                                                                                    \
  CPU_DEVICE_BOTH T __viadd##best##_##type##_relu(T x, T y, T z) {                     \
    return cpu_device::detail::max_##type(__viadd##best##_##type(x, y, z), 0);         \
  }
#define CPU_DEVICE_WHICH(best, type, T)                           \
  CPU_DEVICE_BOTH T __vib##best##_##type(T x, T y, bool* first) { \
    *first = best(x, y) == x;                                     \
    return best(x, y);                                            \
  }
#define CPU_DEVICE_WHICH_HALVES(best, type)                                                      \
  CPU_DEVICE_BOTH unsigned __vib##best##_##type(unsigned x, unsigned y, bool* high, bool* low) { \
    const unsigned result = cpu_device::detail::best##_##type(x, y);                             \
    *high = (result ^ x) >> 16 == 0;                                                             \
    *low = (result ^ x) << 16 == 0;                                                              \
    return result;                                                                               \
  }
#define CPU_DEVICE_BEST(best)                 \
  CPU_DEVICE_OF_THREE(best, s32, int)         \
  CPU_DEVICE_OF_THREE(best, u32, unsigned)    \
  CPU_DEVICE_OF_THREE(best, s16x2, unsigned)  \
  CPU_DEVICE_OF_THREE(best, u16x2, unsigned)  \
  CPU_DEVICE_RECTIFIED(best, s32, int)        \
  CPU_DEVICE_RECTIFIED(best, s16x2, unsigned) \
  CPU_DEVICE_WHICH(best, s32, int)            \
  CPU_DEVICE_WHICH(best, u32, unsigned)       \
  CPU_DEVICE_WHICH_HALVES(best, s16x2)        \
  CPU_DEVICE_WHICH_HALVES(best, u16x2)
// NOLINTEND(bugprone-macro-parentheses)
CPU_DEVICE_BEST(min)
CPU_DEVICE_BEST(max)
#undef CPU_DEVICE_BEST
#undef CPU_DEVICE_WHICH_HALVES
#undef CPU_DEVICE_WHICH
#undef CPU_DEVICE_RECTIFIED
#undef CPU_DEVICE_OF_THREE
