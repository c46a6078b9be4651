// What only kernels have of a 16-bit float. It follows narrow_arithmetic.hpp, and is the last to
// need the macros that describe the type.

#ifdef __CUDACC__

#define CPU_DEVICE_TO(name, T)                                                                    \
  CPU_DEVICE_NARROW1(CPU_DEVICE_NAMED(__, 2##name##_rn), "cvt.rni." #T CPU_DEVICE_FORMAT, DEVICE, \
                     T, one)                                                                      \
  CPU_DEVICE_NARROW1(CPU_DEVICE_NAMED(__, 2##name##_rd), "cvt.rmi." #T CPU_DEVICE_FORMAT, DEVICE, \
                     T, one)                                                                      \
  CPU_DEVICE_NARROW1(CPU_DEVICE_NAMED(__, 2##name##_ru), "cvt.rpi." #T CPU_DEVICE_FORMAT, DEVICE, \
                     T, one)
CPU_DEVICE_TO(short, s16)
CPU_DEVICE_TO(ushort, u16)
CPU_DEVICE_TO(int, s32)
CPU_DEVICE_TO(uint, u32)
CPU_DEVICE_TO(ll, s64)
CPU_DEVICE_TO(ull, u64)
#undef CPU_DEVICE_TO

#define CPU_DEVICE_FMA(ending, opcode)                              \
  CPU_DEVICE_NARROW3(__hfma##ending, opcode CPU_DEVICE_FORMAT, one) \
  CPU_DEVICE_NARROW3(__hfma2##ending, opcode CPU_DEVICE_PAIR_FORMAT, two)
CPU_DEVICE_FMA(, "fma.rn")
CPU_DEVICE_FMA(_sat, "fma.rn.sat")
CPU_DEVICE_FMA(_relu, "fma.rn.relu")
#undef CPU_DEVICE_FMA

// The pairs are complex numbers.
CPU_DEVICE_INLINE CPU_DEVICE_TWO __hcmadd(CPU_DEVICE_TWO a, CPU_DEVICE_TWO b, CPU_DEVICE_TWO c) {
  return {__hfma(__hneg(a.y), b.y, __hfma(a.x, b.x, c.x)), __hfma(a.y, b.x, __hfma(a.x, b.y, c.y))};
}

#define CPU_DEVICE_THROUGH_FLOAT(name, function)                                    \
  CPU_DEVICE_INLINE CPU_DEVICE_ONE h##name(CPU_DEVICE_ONE x) {                      \
    return CPU_DEVICE_NAMED(__float2, )(function(CPU_DEVICE_NAMED(__, 2float)(x))); \
  }                                                                                 \
  CPU_DEVICE_INLINE CPU_DEVICE_TWO h2##name(CPU_DEVICE_TWO x) {                     \
    return {h##name(x.x), h##name(x.y)};                                            \
  }
#define CPU_DEVICE_MATHS(name) CPU_DEVICE_THROUGH_FLOAT(name, name##f)
CPU_DEVICE_MATHS(ceil)
CPU_DEVICE_MATHS(cos)
CPU_DEVICE_MATHS(exp)
CPU_DEVICE_MATHS(exp10)
CPU_DEVICE_MATHS(exp2)
CPU_DEVICE_MATHS(floor)
CPU_DEVICE_MATHS(log)
CPU_DEVICE_MATHS(log10)
CPU_DEVICE_MATHS(log2)
CPU_DEVICE_MATHS(rint)
CPU_DEVICE_MATHS(rsqrt)
CPU_DEVICE_MATHS(sin)
CPU_DEVICE_MATHS(sqrt)
CPU_DEVICE_MATHS(tanh)
CPU_DEVICE_MATHS(trunc)
CPU_DEVICE_THROUGH_FLOAT(rcp, __frcp_rn)
CPU_DEVICE_THROUGH_FLOAT(tanh_approx, __tanhf)
#undef CPU_DEVICE_MATHS
#undef CPU_DEVICE_THROUGH_FLOAT

#define CPU_DEVICE_SHUFFLE(name, Lane, T)                                                         \
  CPU_DEVICE_INLINE CPU_DEVICE_TYPE_##T name(unsigned mask, CPU_DEVICE_TYPE_##T value, Lane lane, \
                                             int width = 32) {                                    \
    const cpu_device::detail::Held<CPU_DEVICE_TYPE_##T> bits =                                    \
        name(mask, CPU_DEVICE_HELD(T, value), lane, width);                                       \
    return __builtin_bit_cast(CPU_DEVICE_TYPE_##T, bits);                                         \
  }
// NOLINTBEGIN(bugprone-macro-parentheses): this is a declaration
#define CPU_DEVICE_SHARING(T, format)                                           \
  CPU_DEVICE_SHUFFLE(__shfl_sync, int, T)                                       \
  CPU_DEVICE_SHUFFLE(__shfl_up_sync, unsigned, T)                               \
  CPU_DEVICE_SHUFFLE(__shfl_down_sync, unsigned, T)                             \
  CPU_DEVICE_SHUFFLE(__shfl_xor_sync, int, T)                                   \
  CPU_DEVICE_INLINE CPU_DEVICE_TYPE_##T atomicAdd(CPU_DEVICE_TYPE_##T* address, \
                                                  CPU_DEVICE_TYPE_##T value) {  \
    cpu_device::detail::Held<CPU_DEVICE_TYPE_##T> old;                          \
    asm volatile("atom.add.noftz" format " %0, [%1], %2;"                       \
                 : "=" CPU_DEVICE_REGISTER_##T(old)                             \
                 : "l"(address), CPU_DEVICE_SOURCE_DEVICE(T, value)             \
                 : "memory");                                                   \
    return __builtin_bit_cast(CPU_DEVICE_TYPE_##T, old);                        \
  }
// NOLINTEND(bugprone-macro-parentheses)
CPU_DEVICE_SHARING(one, CPU_DEVICE_FORMAT)
CPU_DEVICE_SHARING(two, CPU_DEVICE_PAIR_FORMAT)
#undef CPU_DEVICE_SHARING
#undef CPU_DEVICE_SHUFFLE

#endif

#undef CPU_DEVICE_TYPE_one
#undef CPU_DEVICE_TYPE_two
#undef CPU_DEVICE_ONE
#undef CPU_DEVICE_TWO
#undef CPU_DEVICE_ONE_RAW
#undef CPU_DEVICE_TWO_RAW
#undef CPU_DEVICE_OTHER
#undef CPU_DEVICE_NAMED
#undef CPU_DEVICE_DOUBLED
#undef CPU_DEVICE_FORMAT
#undef CPU_DEVICE_PAIR_FORMAT
#undef CPU_DEVICE_CONVERTS
#undef CPU_DEVICE_FUSIBLE
#undef CPU_DEVICE_HAS_OPERATORS
#undef CPU_DEVICE_PAIR_HAS_OPERATORS
