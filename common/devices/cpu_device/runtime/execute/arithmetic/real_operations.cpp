// Arithmetic on f16, bf16, f32 and f64.
#include <cmath>

#include "execute/arithmetic/opcode.hpp"
#include "execute/arithmetic/special_functions.hpp"

namespace cpu_device::detail::arithmetic {

Bits nan_from(Format format, const Bits* in, int sources) {
  for (int i = 0; i < sources && format.bits() == 64; ++i) {
    if (format.is_nan(in[i])) return in[i] | format.least_normal() >> 1;
  }
  return format.nan();
}

namespace {

enum RealOperation {
  real_add,
  real_subtract,
  real_multiply,
  real_divide,
  real_fuse,
  real_invert,
  real_root
};

constexpr int sources_of(int operation) {
  return operation == real_fuse ? 3 : operation > real_fuse ? 1 : 2;
}

// A double is precise enough that rounding it again, to nearest, does no harm but to a fused sum.
Bits rounded_to_nearest(Format format, int operation, double a, double b, double c) {
  if (operation == real_add) return round_nearest(format, a + b);
  if (operation == real_multiply) return round_nearest(format, a * b);
  if (operation == real_divide) return round_nearest(format, a / b);
  if (operation == real_root) return round_nearest(format, std::sqrt(a));
  if (format.bits() == 64) return round_nearest(format, std::fma(a, b, c));
  if (format.bits() == 32) return round_nearest(format, std::fmaf(a, b, c));
  return round_fused(format, Rounding::nearest, a, b, c);
}

Bits rounded_in_any_way(Format format, Rounding rounding, int operation, double a, double b,
                        double c) {
  if (operation == real_divide) return round_quotient(format, rounding, a, b);
  if (operation == real_root) return round_root(format, rounding, a);
  if (operation == real_add) return round_fused(format, rounding, a, 1, b);
  if (operation == real_multiply) c = std::signbit(a) != std::signbit(b) ? -0.0 : 0.0;
  return round_fused(format, rounding, a, b, c);
}

Bits exact_operation(const Form& form, const Bits* in) {
  const Format format = form.type.format;
  const int sources = sources_of(form.mode);
  int operation = form.mode;
  double a = form.read(form.type, in[0]);
  double b = sources > 1 ? form.read(form.type, in[1]) : 0;
  const double c = sources > 2 ? form.read(form.type, in[2]) : 0;
  if (operation == real_subtract) {
    operation = real_add;
    b = -b;
  } else if (operation == real_invert) {
    operation = real_divide;
    b = a;
    a = 1;
  }
  const Bits result = form.rounding == Rounding::nearest
                          ? rounded_to_nearest(format, operation, a, b, c)
                          : rounded_in_any_way(format, form.rounding, operation, a, b, c);
  if (form.flushes && format.bits() < 64 && (result & ~format.sign()) == format.least_normal()) {
    // It is flushed too if only the coarseness of subnormal numbers rounded it up this far.
    const Format roomy{format.exponent_bits + 1, format.fraction_bits};
    const double finer = widen(roomy, rounded_in_any_way(roomy, form.rounding, operation, a, b, c));
    if (std::abs(finer) < widen(format, format.least_normal()))
      return form.finish(result & format.sign());
  }
  return form.finish(format.is_nan(result) ? nan_from(format, in, sources) : result);
}

Bits approximate_division(const Form& form, const Bits* in) {
  return form.finish(
      round_nearest(f32, fast_quotient(form.read(form.type, in[0]), form.read(form.type, in[1]))));
}

enum Approximation { of_rsqrt, of_sin, of_cos, of_ex2, of_lg2, of_tanh };

Bits approximation(const Form& form, const Bits* in) {
  const double x = form.read(form.type, in[0]);
  double y = 0;
  switch (form.mode) {
    case of_rsqrt:
      y = 1 / std::sqrt(x);
      break;
    case of_sin:
      y = fast_sine(x);
      break;
    case of_cos:
      y = fast_cosine(x);
      break;
    case of_ex2:
      y = std::exp2(x);
      break;
    case of_lg2:
      y = std::log2(x);
      break;
    default:
      y = std::tanh(x);
  }
  const Format format = form.type.format;
  return std::isnan(y) ? nan_from(format, in, 1) : form.finish(round_nearest(format, y));
}

enum ExtremeOption { keeps_nan = 1, of_sizes = 2 };

// `mode` is 1 for the maximum. -0 counts as less than +0.
Bits extreme(const Form& form, const Bits* in) {
  const Format format = form.type.format;
  Bits a = form.flushed(format, in[0]);
  Bits b = form.flushed(format, in[1]);
  Bits sign = 0;
  if ((form.option & of_sizes) != 0) {
    sign = (a ^ b) & format.sign();
    a &= ~format.sign();
    b &= ~format.sign();
  }
  const int nans = format.is_nan(a) + format.is_nan(b);
  if (nans > ((form.option & keeps_nan) != 0 ? 0 : 1)) return nan_from(format, in, 2);
  if (nans == 1) return sign | (format.is_nan(a) ? b : a);
  const bool less = ((a | b) & format.sign()) != 0 ? a > b : a < b;
  return sign | (less == (form.mode == 0) ? a : b);
}

// `mode` is 1 to negate.
Bits change_sign(const Form& form, const Bits* in) {
  const Format format = form.type.format;
  if (format.is_nan(in[0])) return nan_from(format, in, 1);
  const Bits x = form.flushed(format, in[0]);
  return form.mode == 1 ? x ^ format.sign() : x & ~format.sign();
}

Bits copy_sign(const Form& form, const Bits* in) {
  const Bits sign = form.type.format.sign();
  return (in[0] & sign) | (in[1] & ~sign);
}

Bits test_property(const Form& form, const Bits* in) {
  const Format format = form.type.format;
  const Bits size = in[0] & (format.sign() - 1);
  const bool finite = size < format.infinity();
  const bool subnormal = size != 0 && size < format.least_normal();
  const bool has[] = {finite,
                      size == format.infinity(),
                      !format.is_nan(size),
                      format.is_nan(size),
                      finite && !subnormal,
                      subnormal};
  return has[form.mode];
}

}  // namespace

LaneFunction find_real_operation(Opcode& opcode) {
  Form& form = opcode.form;
  if (form.type.kind != Type::real) return {};
  opcode.take_real_modifiers();

  form.mode = opcode.place_among({"add", "sub", "mul", "div", "fma", "rcp", "sqrt"});
  if (opcode.name == "mad") form.mode = real_fuse;
  if (form.mode >= 0) {
    const bool is_approximate = opcode.take_one_of({"approx", "full"}) == 0;
    if (form.mode == real_divide && is_approximate) return bound(form, approximate_division);
    return bound_to_halves(form, sources_of(form.mode), exact_operation);
  }

  form.mode = opcode.place_among({"rsqrt", "sin", "cos", "ex2", "lg2", "tanh"});
  if (form.mode >= 0 && opcode.take("approx")) return bound_to_halves(form, 1, approximation);

  form.mode = opcode.place_among({"min", "max"});
  if (form.mode >= 0) {
    if (opcode.take("NaN")) form.option |= keeps_nan;
    if (opcode.take("xorsign") && opcode.take("abs")) form.option |= of_sizes;
    return bound_to_halves(form, 2, extreme);
  }

  form.mode = opcode.place_among({"abs", "neg"});
  if (form.mode >= 0) return bound_to_halves(form, 1, change_sign);
  if (opcode.name == "copysign") return bound(form, copy_sign);

  form.mode =
      opcode.take_one_of({"finite", "infinite", "number", "notanumber", "normal", "subnormal"});
  if (opcode.name == "testp" && form.mode >= 0) return bound(form, test_property);
  return {};
}

}  // namespace cpu_device::detail::arithmetic
