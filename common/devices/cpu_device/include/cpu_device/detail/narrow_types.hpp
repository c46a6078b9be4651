// A 16-bit float, its pair, and their conversions. cuda_fp16.h and cuda_bf16.h each include this
// once, after defining:
//
//   CPU_DEVICE_TYPE_one, CPU_DEVICE_TYPE_two   the two types
//   CPU_DEVICE_ONE_RAW, CPU_DEVICE_TWO_RAW     the structs that show their bits
//   CPU_DEVICE_NAMED(before, after)            a function's name around the type's: __float2half_rn
//   CPU_DEVICE_DOUBLED                         the function that makes a pair of one: __half2half2
//   CPU_DEVICE_OTHER                           the other 16-bit float
//   CPU_DEVICE_FORMAT                          PTX's name for the type, as in ".f16"
//   CPU_DEVICE_CONVERTS                        1, or 0 to leave out the implicit conversions

#include "../../vector_types.h"
#include "narrow_instructions.hpp"

#define CPU_DEVICE_ONE CPU_DEVICE_TYPE_one
#define CPU_DEVICE_TWO CPU_DEVICE_TYPE_two

struct alignas(2) CPU_DEVICE_ONE_RAW {
  unsigned short x;
};
struct alignas(4) CPU_DEVICE_TWO_RAW {
  unsigned short x, y;
};

// The arithmetic types that the float converts from and to, and the names of the conversions.
#define CPU_DEVICE_INTEGERS(APPLY) \
  APPLY(short, short)              \
  APPLY(unsigned short, ushort)    \
  APPLY(int, int)                  \
  APPLY(unsigned, uint)            \
  APPLY(long, ll)                  \
  APPLY(unsigned long, ull)        \
  APPLY(long long, ll)             \
  APPLY(unsigned long long, ull)

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types
struct alignas(2) CPU_DEVICE_ONE {
  CPU_DEVICE_ONE() = default;
  CPU_DEVICE_BOTH constexpr CPU_DEVICE_ONE(const CPU_DEVICE_ONE_RAW& raw) : __x(raw.x) {}
  CPU_DEVICE_BOTH operator CPU_DEVICE_ONE_RAW() const { return {__x}; }
  CPU_DEVICE_BOTH operator CPU_DEVICE_ONE_RAW() const volatile { return {__x}; }
  CPU_DEVICE_BOTH volatile CPU_DEVICE_ONE& operator=(const CPU_DEVICE_ONE_RAW& raw) volatile {
    __x = raw.x;
    return *this;
  }
  CPU_DEVICE_BOTH CPU_DEVICE_ONE& operator=(const CPU_DEVICE_ONE_RAW& raw) {
    return *this = CPU_DEVICE_ONE(raw);
  }

#if CPU_DEVICE_CONVERTS
  __host__ __device__ explicit CPU_DEVICE_ONE(CPU_DEVICE_OTHER x);  // cuda_bf16.h defines it
  CPU_DEVICE_BOTH CPU_DEVICE_ONE(float x);
  CPU_DEVICE_BOTH CPU_DEVICE_ONE(double x);
  CPU_DEVICE_BOTH operator float() const;
  CPU_DEVICE_BOTH operator signed char() const;
  CPU_DEVICE_BOTH operator unsigned char() const;
  CPU_DEVICE_BOTH operator char() const {
    return std::is_signed_v<char> ? static_cast<signed char>(*this)
                                  : static_cast<unsigned char>(*this);
  }
  CPU_DEVICE_BOTH constexpr operator bool() const { return (__x & 0x7FFF) != 0; }
#define CPU_DEVICE_DECLARE(T, name)    \
  CPU_DEVICE_BOTH CPU_DEVICE_ONE(T x); \
  CPU_DEVICE_BOTH operator T() const;
  CPU_DEVICE_INTEGERS(CPU_DEVICE_DECLARE)
#undef CPU_DEVICE_DECLARE
#endif

 protected:
  unsigned short __x;
};

struct alignas(4) CPU_DEVICE_TWO {
  CPU_DEVICE_ONE x, y;

  CPU_DEVICE_TWO() = default;
  CPU_DEVICE_BOTH constexpr CPU_DEVICE_TWO(const CPU_DEVICE_ONE& low, const CPU_DEVICE_ONE& high)
      : x(low), y(high) {}
  CPU_DEVICE_BOTH CPU_DEVICE_TWO(const CPU_DEVICE_TWO_RAW& raw)
      : x(CPU_DEVICE_ONE_RAW{raw.x}), y(CPU_DEVICE_ONE_RAW{raw.y}) {}
  CPU_DEVICE_BOTH operator CPU_DEVICE_TWO_RAW() const {
    return __builtin_bit_cast(CPU_DEVICE_TWO_RAW, *this);
  }
};

#define CPU_DEVICE_FROM(name, T)                                                                  \
  CPU_DEVICE_NARROW1(CPU_DEVICE_NAMED(__##name##2, _rn), "cvt.rn" CPU_DEVICE_FORMAT "." #T, BOTH, \
                     one, T)                                                                      \
  CPU_DEVICE_NARROW1(CPU_DEVICE_NAMED(__##name##2, _rz), "cvt.rz" CPU_DEVICE_FORMAT "." #T, BOTH, \
                     one, T)                                                                      \
  CPU_DEVICE_NARROW1(CPU_DEVICE_NAMED(__##name##2, _rd), "cvt.rm" CPU_DEVICE_FORMAT "." #T, BOTH, \
                     one, T)                                                                      \
  CPU_DEVICE_NARROW1(CPU_DEVICE_NAMED(__##name##2, _ru), "cvt.rp" CPU_DEVICE_FORMAT "." #T, BOTH, \
                     one, T)
#define CPU_DEVICE_FROM_AND_TO(name, T)                                                            \
  CPU_DEVICE_FROM(name, T)                                                                         \
  CPU_DEVICE_NARROW1(CPU_DEVICE_NAMED(__, 2##name##_rz), "cvt.rzi." #T CPU_DEVICE_FORMAT, BOTH, T, \
                     one)
CPU_DEVICE_FROM(float, f32)
CPU_DEVICE_FROM_AND_TO(short, s16)
CPU_DEVICE_FROM_AND_TO(ushort, u16)
CPU_DEVICE_FROM_AND_TO(int, s32)
CPU_DEVICE_FROM_AND_TO(uint, u32)
CPU_DEVICE_FROM_AND_TO(ll, s64)
CPU_DEVICE_FROM_AND_TO(ull, u64)
#undef CPU_DEVICE_FROM_AND_TO
#undef CPU_DEVICE_FROM
CPU_DEVICE_NARROW1(CPU_DEVICE_NAMED(__float2, ), "cvt.rn" CPU_DEVICE_FORMAT ".f32", BOTH, one, f32)
CPU_DEVICE_NARROW1(CPU_DEVICE_NAMED(__double2, ), "cvt.rn" CPU_DEVICE_FORMAT ".f64", BOTH, one, f64)
CPU_DEVICE_NARROW1(CPU_DEVICE_NAMED(__, 2float), "cvt.f32" CPU_DEVICE_FORMAT, BOTH, f32, one)

CPU_DEVICE_BOTH signed char CPU_DEVICE_NAMED(__, 2char_rz)(CPU_DEVICE_ONE x) {
  const int whole = CPU_DEVICE_NAMED(__, 2int_rz)(x);
  return static_cast<signed char>(whole < -128 ? -128 : whole > 127 ? 127 : whole);
}
CPU_DEVICE_BOTH unsigned char CPU_DEVICE_NAMED(__, 2uchar_rz)(CPU_DEVICE_ONE x) {
  const unsigned whole = CPU_DEVICE_NAMED(__, 2uint_rz)(x);
  return static_cast<unsigned char>(whole > 255 ? 255 : whole);
}

#if CPU_DEVICE_CONVERTS
#define CPU_DEVICE_CONSTRUCTOR(T, function) \
  CPU_DEVICE_BOTH CPU_DEVICE_ONE::CPU_DEVICE_ONE(T x) : __x(function(x).__x) {}
#define CPU_DEVICE_CONVERSION(T, function) \
  CPU_DEVICE_BOTH CPU_DEVICE_ONE::operator T() const { return function(*this); }
#define CPU_DEVICE_DEFINE(T, name)                              \
  CPU_DEVICE_CONSTRUCTOR(T, CPU_DEVICE_NAMED(__##name##2, _rn)) \
  CPU_DEVICE_CONVERSION(T, CPU_DEVICE_NAMED(__, 2##name##_rz))
CPU_DEVICE_CONSTRUCTOR(float, CPU_DEVICE_NAMED(__float2, ))
CPU_DEVICE_CONSTRUCTOR(double, CPU_DEVICE_NAMED(__double2, ))
CPU_DEVICE_CONVERSION(float, CPU_DEVICE_NAMED(__, 2float))
CPU_DEVICE_CONVERSION(signed char, CPU_DEVICE_NAMED(__, 2char_rz))
CPU_DEVICE_CONVERSION(unsigned char, CPU_DEVICE_NAMED(__, 2uchar_rz))
CPU_DEVICE_INTEGERS(CPU_DEVICE_DEFINE)
#undef CPU_DEVICE_DEFINE
#undef CPU_DEVICE_CONVERSION
#undef CPU_DEVICE_CONSTRUCTOR
#endif
#undef CPU_DEVICE_INTEGERS

#define CPU_DEVICE_CASTS(name, T)                                          \
  CPU_DEVICE_BOTH T CPU_DEVICE_NAMED(__, _as_##name)(CPU_DEVICE_ONE x) {   \
    return __builtin_bit_cast(T, x);                                       \
  }                                                                        \
  CPU_DEVICE_BOTH CPU_DEVICE_ONE CPU_DEVICE_NAMED(__##name##_as_, )(T x) { \
    return __builtin_bit_cast(CPU_DEVICE_ONE, x);                          \
  }
CPU_DEVICE_CASTS(short, short)
CPU_DEVICE_CASTS(ushort, unsigned short)
#undef CPU_DEVICE_CASTS
// NOLINTEND(bugprone-macro-parentheses)

// Making pairs, and taking them apart.
CPU_DEVICE_BOTH CPU_DEVICE_TWO CPU_DEVICE_NAMED(make_, 2)(CPU_DEVICE_ONE x, CPU_DEVICE_ONE y) {
  return {x, y};
}
CPU_DEVICE_BOTH CPU_DEVICE_TWO CPU_DEVICE_NAMED(__halves2, 2)(CPU_DEVICE_ONE x, CPU_DEVICE_ONE y) {
  return {x, y};
}
CPU_DEVICE_BOTH CPU_DEVICE_TWO CPU_DEVICE_DOUBLED(CPU_DEVICE_ONE x) { return {x, x}; }
CPU_DEVICE_BOTH CPU_DEVICE_TWO CPU_DEVICE_NAMED(__floats2, 2_rn)(float x, float y) {
  return {CPU_DEVICE_NAMED(__float2, )(x), CPU_DEVICE_NAMED(__float2, )(y)};
}
CPU_DEVICE_BOTH CPU_DEVICE_TWO CPU_DEVICE_NAMED(__float2, 2_rn)(float x) {
  return CPU_DEVICE_DOUBLED(CPU_DEVICE_NAMED(__float2, )(x));
}
CPU_DEVICE_BOTH CPU_DEVICE_TWO CPU_DEVICE_NAMED(__float22, 2_rn)(float2 x) {
  return CPU_DEVICE_NAMED(__floats2, 2_rn)(x.x, x.y);
}
CPU_DEVICE_BOTH float __low2float(CPU_DEVICE_TWO x) { return CPU_DEVICE_NAMED(__, 2float)(x.x); }
CPU_DEVICE_BOTH float __high2float(CPU_DEVICE_TWO x) { return CPU_DEVICE_NAMED(__, 2float)(x.y); }
CPU_DEVICE_BOTH float2 CPU_DEVICE_NAMED(__, 22float2)(CPU_DEVICE_TWO x) {
  return {__low2float(x), __high2float(x)};
}
CPU_DEVICE_BOTH CPU_DEVICE_ONE CPU_DEVICE_NAMED(__low2, )(CPU_DEVICE_TWO x) { return x.x; }
CPU_DEVICE_BOTH CPU_DEVICE_ONE CPU_DEVICE_NAMED(__high2, )(CPU_DEVICE_TWO x) { return x.y; }
CPU_DEVICE_BOTH CPU_DEVICE_TWO CPU_DEVICE_NAMED(__low2, 2)(CPU_DEVICE_TWO x) { return {x.x, x.x}; }
CPU_DEVICE_BOTH CPU_DEVICE_TWO CPU_DEVICE_NAMED(__high2, 2)(CPU_DEVICE_TWO x) { return {x.y, x.y}; }
CPU_DEVICE_BOTH CPU_DEVICE_TWO CPU_DEVICE_NAMED(__lows2, 2)(CPU_DEVICE_TWO x, CPU_DEVICE_TWO y) {
  return {x.x, y.x};
}
CPU_DEVICE_BOTH CPU_DEVICE_TWO CPU_DEVICE_NAMED(__highs2, 2)(CPU_DEVICE_TWO x, CPU_DEVICE_TWO y) {
  return {x.y, y.y};
}
CPU_DEVICE_BOTH CPU_DEVICE_TWO __lowhigh2highlow(CPU_DEVICE_TWO x) { return {x.y, x.x}; }
