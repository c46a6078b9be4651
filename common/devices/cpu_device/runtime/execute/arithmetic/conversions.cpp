// cvt.
#include <algorithm>
#include <cmath>

#include "execute/arithmetic/opcode.hpp"

namespace cpu_device::detail::arithmetic {

Bits to_integer(const Type& to, Format from, double whole) {
  if (std::isnan(whole)) {
    const bool is_wide = from.bits() == 64 || to.bits == 64;
    return is_wide ? static_cast<Bits>(to.value(Bits{1} << (to.bits - 1))) : 0;
  }
  if (std::abs(whole) < 0x1p63) return to.clamp(static_cast<std::int64_t>(whole));
  if (whole < 0) return to.clamp(INT64_MIN);
  return to.clamp(whole < 0x1p64 ? static_cast<Bits>(whole) : ~Bits{0});
}

namespace {

enum ConversionOption { to_whole = 1, stays_finite = 2 };

// .ftz flushes only floats.
double source_of(const Form& form, Bits x) {
  return form.second.bits == 32 ? form.read(form.second, x) : widen(form.second.format, x);
}

Bits finish_conversion(const Form& form, Bits x) {
  const Format format = form.type.format;
  if ((form.option & stays_finite) != 0 && (x & ~format.sign()) == format.infinity()) --x;
  return form.finish(x);
}

Bits integer_from_integer(const Form& form, const Bits* in) {
  const SignedWide x = form.second.value(in[0]);
  return form.saturates ? form.type.clamp(x)
                        : static_cast<Bits>(form.type.value(static_cast<Bits>(x)));
}

Bits integer_from_real(const Form& form, const Bits* in) {
  return to_integer(form.type, form.second.format,
                    round_to_integer(form.rounding, source_of(form, in[0])));
}

Bits real_from_integer(const Form& form, const Bits* in) {
  const SignedWide x = form.second.value(in[0]);
  return finish_conversion(form,
                           round_scaled(form.type.format, form.rounding, x < 0, x < 0 ? -x : x, 0));
}

// What a NaN holds survives where bits are merely cut off or added, and where a double takes part.
Bits converted_nan(Format to, Format from, Bits x) {
  if (from == bf16 && to == f32) return x << 16;
  if (to == tf32) return x >> 13;
  if (!(to == f64 || from == f64)) return to.nan();
  const Bits fraction =
      (x & (from.least_normal() - 1)) << (52 - from.fraction_bits) >> (52 - to.fraction_bits);
  return ((x & from.sign()) != 0 ? to.sign() : 0) | to.infinity() | to.least_normal() >> 1 |
         fraction;
}

Bits real_from_real(const Form& form, const Bits* in) {
  const Format to = form.type.format;
  double x = source_of(form, in[0]);
  if (std::isnan(x)) return form.finish(converted_nan(to, form.second.format, in[0]));
  if ((form.option & to_whole) != 0) x = round_to_integer(form.rounding, x);
  const bool is_exact = to.fraction_bits >= form.second.format.fraction_bits && to.bits() >= 32;
  return finish_conversion(form,
                           is_exact ? round_nearest(to, x) : round_real(to, form.rounding, x));
}

Bits pair_from_floats(const Form& form, const Bits* in) {
  return real_from_real(form, in) << 16 | real_from_real(form, in + 1);
}

Bits tf32_from_float(const Form& form, const Bits* in) { return real_from_real(form, in) << 13; }

Bits pack_integers(const Form& form, const Bits* in) {
  const Type& part = form.type;
  const Bits high = part.clamp(form.second.value(in[0])) & part.mask();
  const Bits low = part.clamp(form.second.value(in[1])) & part.mask();
  return ((part.bits < 16 ? in[2] : 0) << part.bits | high) << part.bits | low;
}

}  // namespace

LaneFunction find_conversion(Opcode& opcode) {
  Form& form = opcode.form;
  if (opcode.name != "cvt" || form.second.bits == 0) return {};
  opcode.take_real_modifiers();
  if (const int rounding = opcode.take_one_of({"rni", "rzi", "rmi", "rpi"}); rounding >= 0) {
    form.rounding = static_cast<Rounding>(rounding);
    form.option |= to_whole;
  }
  if (form.type.kind == Type::real && form.type.bits == 16) form.flushes = false;
  if (opcode.take("satfinite")) form.option |= stays_finite;

  if (opcode.take("pack")) return bound(form, pack_integers);
  if (form.type.is_integer()) {
    return bound(form, form.second.is_integer() ? integer_from_integer : integer_from_real);
  }
  if (form.second.is_integer()) return bound(form, real_from_integer);
  if (form.type.is_pair) return bound(form, pair_from_floats);
  if (form.type.bits != form.type.format.bits()) return bound(form, tf32_from_float);
  return bound(form, real_from_real);
}

}  // namespace cpu_device::detail::arithmetic
