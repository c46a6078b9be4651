// The arithmetic of a 16-bit float that both sides have. It follows narrow_types.hpp, and needs
// also:
//
//   CPU_DEVICE_FUSIBLE(name, op, opcode, T)    defines a sum or a product that may be fused
//   CPU_DEVICE_HAS_OPERATORS, CPU_DEVICE_PAIR_HAS_OPERATORS    1 or 0

#define CPU_DEVICE_PAIR_FORMAT CPU_DEVICE_FORMAT "x2"

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types and operators
#define CPU_DEVICE_BINARY(name, ending, opcode)                              \
  CPU_DEVICE_NARROW2(name##ending, opcode CPU_DEVICE_FORMAT, BOTH, one, one) \
  CPU_DEVICE_NARROW2(name##2##ending, opcode CPU_DEVICE_PAIR_FORMAT, BOTH, two, two)
#define CPU_DEVICE_BASIC(name, op)                                              \
  CPU_DEVICE_FUSIBLE(__h##name, op, #name ".rn" CPU_DEVICE_FORMAT, one)         \
  CPU_DEVICE_FUSIBLE(__h##name##2, op, #name ".rn" CPU_DEVICE_PAIR_FORMAT, two) \
  CPU_DEVICE_BINARY(__h##name, _rn, #name ".rn")                                \
  CPU_DEVICE_BINARY(__h##name, _sat, #name ".rn.sat")
CPU_DEVICE_BASIC(add, +)
CPU_DEVICE_BASIC(sub, -)
CPU_DEVICE_BASIC(mul, *)
CPU_DEVICE_BINARY(__hmin, , "min")
CPU_DEVICE_BINARY(__hmax, , "max")
CPU_DEVICE_BINARY(__hmin, _nan, "min.NaN")
CPU_DEVICE_BINARY(__hmax, _nan, "max.NaN")
#undef CPU_DEVICE_BASIC
#undef CPU_DEVICE_BINARY
CPU_DEVICE_NARROW2(__hdiv, "div.rn" CPU_DEVICE_FORMAT, BOTH, one, one)
CPU_DEVICE_NARROW2(__h2div, "div.rn" CPU_DEVICE_PAIR_FORMAT, BOTH, two, two)
CPU_DEVICE_NARROW1(__habs, "abs" CPU_DEVICE_FORMAT, BOTH, one, one)
CPU_DEVICE_NARROW1(__habs2, "abs" CPU_DEVICE_PAIR_FORMAT, BOTH, two, two)
CPU_DEVICE_NARROW1(__hneg, "neg" CPU_DEVICE_FORMAT, BOTH, one, one)
CPU_DEVICE_NARROW1(__hneg2, "neg" CPU_DEVICE_PAIR_FORMAT, BOTH, two, two)

#define CPU_DEVICE_COMPARISON(relation)                                                           \
  namespace cpu_device::detail {                                                                  \
  CPU_DEVICE_NARROW2(mask_of_##relation, "set." #relation ".u32" CPU_DEVICE_FORMAT, BOTH, u32,    \
                     one)                                                                         \
  }                                                                                               \
  CPU_DEVICE_BOTH bool __h##relation(CPU_DEVICE_ONE x, CPU_DEVICE_ONE y) {                        \
    return cpu_device::detail::mask_of_##relation(x, y) != 0;                                     \
  }                                                                                               \
  CPU_DEVICE_NARROW2(__h##relation##2,                                                            \
                     "set." #relation CPU_DEVICE_PAIR_FORMAT CPU_DEVICE_PAIR_FORMAT, BOTH, two,   \
                     two)                                                                         \
  CPU_DEVICE_NARROW2(__h##relation##2_mask, "set." #relation ".u32" CPU_DEVICE_PAIR_FORMAT, BOTH, \
                     u32, two)                                                                    \
  CPU_DEVICE_BOTH bool __hb##relation##2(CPU_DEVICE_TWO x, CPU_DEVICE_TWO y) {                    \
    return __h##relation##2_mask(x, y) == ~0u;                                                    \
  }
#define CPU_DEVICE_COMPARISONS(relation) \
  CPU_DEVICE_COMPARISON(relation) CPU_DEVICE_COMPARISON(relation##u)
CPU_DEVICE_COMPARISONS(eq)
CPU_DEVICE_COMPARISONS(ne)
CPU_DEVICE_COMPARISONS(lt)
CPU_DEVICE_COMPARISONS(le)
CPU_DEVICE_COMPARISONS(gt)
CPU_DEVICE_COMPARISONS(ge)
#undef CPU_DEVICE_COMPARISONS
#undef CPU_DEVICE_COMPARISON

CPU_DEVICE_BOTH bool __hisnan(CPU_DEVICE_ONE x) { return __hneu(x, x); }
CPU_DEVICE_BOTH CPU_DEVICE_TWO __hisnan2(CPU_DEVICE_TWO x) { return __hneu2(x, x); }
CPU_DEVICE_BOTH int __hisinf(CPU_DEVICE_ONE x) {
  const float wide = CPU_DEVICE_NAMED(__, 2float)(x);
  return (wide == __builtin_inff()) - (wide == -__builtin_inff());
}

#define CPU_DEVICE_OPERATOR(T, op, function)                                       \
  CPU_DEVICE_BOTH T operator op(const T& x, const T& y) { return function(x, y); } \
  CPU_DEVICE_BOTH T& operator op##=(T& x, const T& y) { return x = function(x, y); }
#define CPU_DEVICE_STEP(T, op, unit)                                 \
  CPU_DEVICE_BOTH T& operator op##op(T& x) { return x op## = unit; } \
  CPU_DEVICE_BOTH T operator op##op(T& x, int) {                     \
    const T before = x;                                              \
    op##op x;                                                        \
    return before;                                                   \
  }
#define CPU_DEVICE_RELATION(T, op, function) \
  CPU_DEVICE_BOTH bool operator op(const T& x, const T& y) { return function(x, y); }
// A pair's functions have `b` and `2` in their names.
#define CPU_DEVICE_OPERATORS(T, b, n, unit)                        \
  CPU_DEVICE_OPERATOR(T, +, __hadd##n)                             \
  CPU_DEVICE_OPERATOR(T, -, __hsub##n)                             \
  CPU_DEVICE_OPERATOR(T, *, __hmul##n)                             \
  CPU_DEVICE_OPERATOR(T, /, __h##n##div)                           \
  CPU_DEVICE_STEP(T, +, unit)                                      \
  CPU_DEVICE_STEP(T, -, unit)                                      \
  CPU_DEVICE_BOTH T operator+(const T& x) { return x; }            \
  CPU_DEVICE_BOTH T operator-(const T& x) { return __hneg##n(x); } \
  CPU_DEVICE_RELATION(T, ==, __h##b##eq##n)                        \
  CPU_DEVICE_RELATION(T, !=, __h##b##neu##n)                       \
  CPU_DEVICE_RELATION(T, <, __h##b##lt##n)                         \
  CPU_DEVICE_RELATION(T, <=, __h##b##le##n)                        \
  CPU_DEVICE_RELATION(T, >, __h##b##gt##n)                         \
  CPU_DEVICE_RELATION(T, >=, __h##b##ge##n)
// NOLINTEND(bugprone-macro-parentheses)
#if CPU_DEVICE_HAS_OPERATORS
CPU_DEVICE_OPERATORS(CPU_DEVICE_ONE, , , CPU_DEVICE_NAMED(__float2, )(1))
#endif
#if CPU_DEVICE_PAIR_HAS_OPERATORS
CPU_DEVICE_OPERATORS(CPU_DEVICE_TWO, b, 2, CPU_DEVICE_NAMED(__float2, 2_rn)(1))
#endif
#undef CPU_DEVICE_OPERATORS
#undef CPU_DEVICE_RELATION
#undef CPU_DEVICE_STEP
#undef CPU_DEVICE_OPERATOR
