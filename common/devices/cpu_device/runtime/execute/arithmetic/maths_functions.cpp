// The builtin.* instructions. A function of floats, such as builtin.sinf, is the function of
// doubles rounded once more, so it is the same with every C library in all but the rarest cases.
#include <algorithm>
#include <climits>
#include <cmath>

#include "execute/arithmetic/opcode.hpp"
#include "execute/arithmetic/special_functions.hpp"

namespace cpu_device::detail::arithmetic {
namespace {

double log_gamma(double x) {
  int sign = 0;
  return lgamma_r(x, &sign);
}

double fraction_of_frexp(double x) {
  int exponent = 0;
  return std::frexp(x, &exponent);
}

double fraction_of_modf(double x) {
  double whole = 0;
  return std::modf(x, &whole);
}

// The fast functions are put together as the Programming Guide says, with a float at each step.
double fast_product(double a, double b) { return static_cast<float>(a) * static_cast<float>(b); }
double fast_tangent(double x) {
  return fast_quotient(static_cast<float>(fast_sine(x)), static_cast<float>(fast_cosine(x)));
}
double fast_power(double x, double y) { return std::exp2(fast_product(y, std::log2(x))); }

constexpr struct {
  std::string_view name;
  double (*function)(double);
} of_one_real[] = {
    {"acos", ::acos},
    {"acosh", ::acosh},
    {"asin", ::asin},
    {"asinh", ::asinh},
    {"atan", ::atan},
    {"atanh", ::atanh},
    {"cbrt", ::cbrt},
    {"cos", ::cos},
    {"cosh", ::cosh},
    {"cospi", cosine_of_half_turns},
    {"cyl_bessel_i0", [](double x) { return modified_bessel(0, x); }},
    {"cyl_bessel_i1", [](double x) { return modified_bessel(1, x); }},
    {"erf", ::erf},
    {"erfc", ::erfc},
    {"erfcinv", inverse_erfc},
    {"erfcx", scaled_erfc},
    {"erfinv", inverse_erf},
    {"exp", ::exp},
    {"exp10", [](double x) { return std::pow(10, x); }},
    {"exp2", ::exp2},
    {"expm1", ::expm1},
    {"fast_cos", fast_cosine},
    {"fast_exp", [](double x) { return std::exp2(fast_product(x, M_LOG2E)); }},
    {"fast_exp10", [](double x) { return std::exp2(fast_product(x, M_LN10 / M_LN2)); }},
    {"fast_log", [](double x) { return fast_product(std::log2(x), M_LN2); }},
    {"fast_log10", [](double x) { return fast_product(std::log2(x), M_LN2 / M_LN10); }},
    {"fast_sin", fast_sine},
    {"fast_tan", fast_tangent},
    {"frexp", fraction_of_frexp},
    {"j0", ::j0},
    {"j1", ::j1},
    {"lgamma", log_gamma},
    {"log", ::log},
    {"log10", ::log10},
    {"log1p", ::log1p},
    {"log2", ::log2},
    {"logb", ::logb},
    {"modf", fraction_of_modf},
    {"normcdf", normal_distribution},
    {"normcdfinv", [](double x) { return 0 - M_SQRT2 * inverse_erfc(2 * x); }},
    {"rcbrt", [](double x) { return 1 / std::cbrt(x); }},
    {"round", ::round},
    {"rsqrt", [](double x) { return 1 / std::sqrt(x); }},
    {"sin", ::sin},
    {"sinh", ::sinh},
    {"sinpi", sine_of_half_turns},
    {"tan", ::tan},
    {"tanh", ::tanh},
    {"tgamma", ::tgamma},
    {"y0", ::y0},
    {"y1", ::y1}};

constexpr struct {
  std::string_view name;
  double (*function)(double, double);
} of_two_reals[] = {{"atan2", ::atan2},        {"fast_pow", fast_power}, {"fdim", ::fdim},
                    {"fmod", ::fmod},          {"hypot", ::hypot},       {"pow", ::pow},
                    {"remainder", ::remainder}};

Bits real_result(const Form& form, double y, const Bits* reals, int count) {
  const Format format = form.type.format;
  return std::isnan(y) ? nan_from(format, reals, count) : round_nearest(format, y);
}

// For these two, `mode` is the function's place in its table.
Bits call_with_one(const Form& form, const Bits* in) {
  return real_result(form, of_one_real[form.mode].function(form.read(form.type, in[0])), in, 1);
}

Bits call_with_two(const Form& form, const Bits* in) {
  return real_result(
      form,
      of_two_reals[form.mode].function(form.read(form.type, in[0]), form.read(form.type, in[1])),
      in, 2);
}

Bits next_after(const Form& form, const Bits* in) {
  if (form.type.bits == 32)
    return real_result(form, std::nextafter(as_float(in[0]), as_float(in[1])), in, 2);
  return real_result(form, std::nextafter(as_double(in[0]), as_double(in[1])), in, 2);
}

Bits scale_by_int(const Form& form, const Bits* in) {
  return real_result(form, std::ldexp(form.read(form.type, in[0]), static_cast<int>(in[1])), in, 1);
}

Bits scale_by_long(const Form& form, const Bits* in) {
  return real_result(form, std::scalbln(form.read(form.type, in[0]), static_cast<long>(in[1])), in,
                     1);
}

// CUDA has no Bessel functions of negative order.
template <double (*Function)(int, double)>
Bits bessel(const Form& form, const Bits* in) {
  const auto order = static_cast<int>(in[0]);
  return real_result(form, order < 0 ? NAN : Function(order, form.read(form.type, in[1])), in + 1,
                     1);
}

template <bool Inverted>
Bits length_of_four(const Form& form, const Bits* in) {
  double x[4];
  for (int i = 0; i < 4; ++i) x[i] = form.read(form.type, in[i]);
  return real_result(form, vector_length(x, Inverted), in, 4);
}

Bits nearest_integer(const Form& form, const Bits* in) {
  return to_integer({Type::signed_integer, 64}, form.type.format,
                    std::round(form.read(form.type, in[0])));
}

Bits exponent_of_ilogb(const Form& form, const Bits* in) {
  const double x = form.read(form.type, in[0]);
  return x == 0 || std::isnan(x) ? INT_MIN : std::ilogb(x);
}

Bits exponent_of_frexp(const Form& form, const Bits* in) {
  const double x = form.read(form.type, in[0]);
  return x == 0 || !std::isfinite(x) ? 0 : std::ilogb(x) + 1;
}

Bits quotient_of_remquo(const Form& form, const Bits* in) {
  int quotient = 0;
  std::remquo(form.read(form.type, in[0]), form.read(form.type, in[1]), &quotient);
  return quotient % 8;
}

Bits first_set(const Form&, const Bits* in) {
  return __builtin_ffsll(static_cast<long long>(in[0]));
}

constexpr struct {
  std::string_view name;
  Compute compute;
} of_other_shapes[] = {{"ffs", first_set},
                       {"frexp_exponent", exponent_of_frexp},
                       {"ilogb", exponent_of_ilogb},
                       {"jn", bessel<::jn>},
                       {"ldexp", scale_by_int},
                       {"llround", nearest_integer},
                       {"nextafter", next_after},
                       {"norm4d", length_of_four<false>},
                       {"remquo_quotient", quotient_of_remquo},
                       {"rnorm4d", length_of_four<true>},
                       {"scalbln", scale_by_long},
                       {"yn", bessel<::yn>}};

LaneFunction find_for_format(std::string_view name, Format format) {
  Form form;
  form.type = {Type::real, format.bits(), false, format};
  for (const auto& entry : of_one_real) {
    form.mode = static_cast<int>(&entry - of_one_real);
    if (entry.name == name) return bound(form, call_with_one);
  }
  for (const auto& entry : of_two_reals) {
    form.mode = static_cast<int>(&entry - of_two_reals);
    if (entry.name == name) return bound(form, call_with_two);
  }
  for (const auto& entry : of_other_shapes) {
    if (entry.name == name) return bound(form, entry.compute);
  }
  return {};
}

}  // namespace

LaneFunction find_maths_function(std::string_view name) {
  LaneFunction function = find_for_format(name, f64);
  if (function || name.empty() || name.back() != 'f') return function;
  return find_for_format(name.substr(0, name.size() - 1), f32);
}

}  // namespace cpu_device::detail::arithmetic
