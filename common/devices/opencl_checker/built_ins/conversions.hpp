// convert_..., with its roundings and its saturation. as_... is the compiler's own.
#pragma once

#include "maths.hpp"

namespace opencl {

// As the suffixes of the functions' names.
enum class Rounding { usual, rte, rtz, rtp, rtn };

// `result` = cvt.ROUNDING`types` `value`. The usual rounding to a float is to the nearest.
#define OPENCL_ROUND(types, result, value)           \
  if constexpr (Mode == Rounding::rtz) {             \
    asm("cvt.rz" types " %0, %1;" : result : value); \
  } else if constexpr (Mode == Rounding::rtp) {      \
    asm("cvt.rp" types " %0, %1;" : result : value); \
  } else if constexpr (Mode == Rounding::rtn) {      \
    asm("cvt.rm" types " %0, %1;" : result : value); \
  } else {                                           \
    asm("cvt.rn" types " %0, %1;" : result : value); \
  }

template <typename To, Rounding Mode, typename From>
To to_real(From x) {
  To result = x;
  if constexpr (Mode == Rounding::usual || sizeof(From) < sizeof(To) || __is_same(From, To)) {
    return result;
  } else if constexpr (is_real<From>) {
    OPENCL_ROUND(".f32.f64", "=f"(result), "d"(x))
  } else if constexpr (sizeof(To) == 4 && is_signed<From>) {
    OPENCL_ROUND(".f32.s64", "=f"(result), "l"(long(x)))
  } else if constexpr (sizeof(To) == 4) {
    OPENCL_ROUND(".f32.u64", "=f"(result), "l"(ulong(x)))
  } else if constexpr (is_signed<From>) {
    OPENCL_ROUND(".f64.s64", "=d"(result), "l"(x))
  } else {
    OPENCL_ROUND(".f64.u64", "=d"(result), "l"(x))
  }
  return result;
}

template <Rounding Mode>
ushort to_half(double x) {
  ushort result = 0;
  OPENCL_ROUND(".f16.f64", "=h"(result), "d"(x))
  return result;
}

inline float from_half(ushort bits) {
  float result = 0;
  asm("cvt.f32.f16 %0, %1;" : "=f"(result) : "h"(bits));
  return result;
}

template <typename To, bool Saturates, Rounding Mode, typename From>
To real_to_integer(From x) {
  const From whole = Mode == Rounding::rte   ? rint(x)
                     : Mode == Rounding::rtp ? ceil(x)
                     : Mode == Rounding::rtn ? floor(x)
                                             : trunc(x);
  const From beyond = 2 * From(greatest<To> / 2 + 1);
  if (whole >= From(least<To>) && whole < beyond) return To(whole);
  if (!Saturates)
    serve(Service::conversion, as<ulong>(double(x)), is_signed<To> ? -sizeof(To) : sizeof(To));
  return whole < 0 ? least<To> : whole > 0 ? greatest<To> : 0;
}

template <typename To, bool Saturates, Rounding Mode, typename X>
auto convert(X xs) {
  using From = LaneOf<X>;
  return each(
      [](From x) -> To {
        if constexpr (is_real<To>) {
          return to_real<To, Mode>(x);
        } else if constexpr (is_real<From>) {
          return real_to_integer<To, Saturates, Mode>(x);
        } else {
          if (Saturates && x < 0 && long(x) < long(least<To>)) return least<To>;
          return Saturates && x > 0 && ulong(x) > ulong(greatest<To>) ? greatest<To> : To(x);
        }
      },
      xs);
}

}  // namespace opencl
