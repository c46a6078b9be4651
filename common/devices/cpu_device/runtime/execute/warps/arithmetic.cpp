// The common arithmetic and comparisons. Rarer forms are lane functions.
#include <cmath>

#include "checks/undefined_arithmetic.hpp"
#include "operations.hpp"

namespace cpu_device::detail::ptx {
namespace {

// clang-format off
template <typename T> T difference(T a, T b) { return a - b; }
template <typename T> T product(T a, T b) { return a * b; }
template <typename T> T product_sum(T a, T b, T c) { return a * b + c; }
template <typename T> T least(T a, T b) { return b < a ? b : a; }
template <typename T> T greatest(T a, T b) { return a < b ? b : a; }
template <typename T> T selected(T a, T b, U32 first) { return first != 0 ? a : b; }
template <typename Wide, typename T> Wide wide_product(T a, T b) { return Wide{a} * b; }
template <typename Wide, typename T> T high_product(T a, T b) { return Wide{a} * b >> 32; }

template <typename T> T real_sum(T a, T b) { return canonical(a + b); }
template <typename T> T real_difference(T a, T b) { return canonical(a - b); }
template <typename T> T real_product(T a, T b) { return canonical(a * b); }
template <typename T> T real_quotient(T a, T b) { return canonical(a / b); }
template <typename T> T fused(T a, T b, T c) { return canonical(std::fma(a, b, c)); }
float real_negation(float a) { return canonical(-a); }
float real_magnitude(float a) { return canonical(std::fabs(a)); }

// The last operand inverts the answer.
template <typename T> U32 is_equal(T a, T b, U32 flip) { return (a == b ? ~0U : 0) ^ flip; }
template <typename T> U32 is_less(T a, T b, U32 flip) { return (a < b ? ~0U : 0) ^ flip; }
template <typename T> U32 is_at_most(T a, T b, U32 flip) { return (a <= b ? ~0U : 0) ^ flip; }
// clang-format on

// A NaN loses to a number, and -0 is below +0.
template <bool IsMax>
float real_extreme(float a, float b) {
  const U32 bits_a = __builtin_bit_cast(U32, a);
  const U32 bits_b = __builtin_bit_cast(U32, b);
  const float tie = __builtin_bit_cast(float, IsMax ? bits_a& bits_b : bits_a | bits_b);
  const bool takes_a = (IsMax ? a > b : a < b) | std::isnan(b);
  return canonical(a == b ? tie : takes_a ? a : b);
}

// A GPU gives all ones for a division by zero. Idle lanes may hold anything, so nothing may trap.
template <typename T, bool IsRemainder>
const Instruction* divide(const Instruction* instruction, Warp& warp) {
  T* const results = values<T>(instruction, warp, 0);
  const T* const a = values<T>(instruction, warp, 1);
  const T* const b = values<T>(instruction, warp, 2);
  for_each_lane(warp.active, [&](int lane) {
    if (b[lane] == 0) {
      announce(instruction, warp, lane);
      if (!running.line->is_in_thrust_or_cub) report_division_by_zero();
      results[lane] = ~T{0};
    } else if (std::is_signed_v<T> && b[lane] == ~T{0}) {
      results[lane] = IsRemainder ? 0 : -static_cast<Word<T>>(a[lane]);
    } else {
      results[lane] = IsRemainder ? a[lane] % b[lane] : a[lane] / b[lane];
    }
  });
  return instruction + 1;
}

bool is_integer(std::string_view type) {
  return bytes_of_type(type) != 0 && type[0] != 'f' && type[0] != 't' && type[1] != 'f';
}

// Those whose low bits depend only on the low bits of their operands, and not on the sign.
template <typename T>
Handler wrapping_handler(const Opcode& opcode) {
  const std::string_view base = opcode.base;
  if (base == "add") return lanewise<sum<T>>();
  if (base == "sub" || base == "neg") return lanewise<difference<T>>();
  if (base == "mul" && opcode.has("lo")) return lanewise<product<T>>();
  if (base == "mad" && opcode.has("lo")) return lanewise<product_sum<T>>();
  if (base == "and") return lanewise<bit_and<T>>();
  if (base == "or") return lanewise<bit_or<T>>();
  if (base == "xor" || base == "not") return lanewise<bit_xor<T>>();
  return base == "shl" ? lanewise<shifted_left<T>>() : nullptr;
}

template <typename T>
Handler signed_or_not_handler(const Opcode& opcode) {
  const std::string_view base = opcode.base;
  if (base == "shr") return lanewise<shifted_right<T>>();
  if (base == "min") return lanewise<least<T>>();
  if (base == "max" || base == "abs") return lanewise<greatest<T>>();
  if (base == "div") return divide<T, false>;
  if (base == "rem") return divide<T, true>;
  if (base == "setp") return lanewise<is_less<T>>();
  if constexpr (sizeof(T) == 4) {
    using Wide = std::conditional_t<std::is_signed_v<T>, S64, U64>;
    const bool is_short = bytes_of_type(opcode.type) < 4;
    if (base == "mul" && opcode.has("hi") && !is_short) return lanewise<high_product<Wide, T>>();
    if ((base == "mul" || base == "mad") && opcode.has("wide")) {
      return is_short ? lanewise<product<U32>>() : lanewise<wide_product<Wide, T>>();
    }
  }
  return nullptr;
}

Handler signed_or_not_handler(const Opcode& opcode, bool is_signed) {
  if (bytes_of_type(opcode.type) == 8) {
    return is_signed ? signed_or_not_handler<S64>(opcode) : signed_or_not_handler<U64>(opcode);
  }
  return is_signed ? signed_or_not_handler<S32>(opcode) : signed_or_not_handler<U32>(opcode);
}

bool lower_wrapping(Builder& builder, const Opcode& opcode) {
  const unsigned bytes = bytes_of_type(opcode.type);
  const Handler run = bytes == 8 ? wrapping_handler<U64>(opcode) : wrapping_handler<U32>(opcode);
  if (run == nullptr || !opcode.has_only({"lo"})) return false;
  std::vector<Operand> sources{builder.source(1, opcode.type)};
  if (opcode.base == "neg") {
    sources.insert(sources.begin(), builder.constant(0, bytes));
  } else if (opcode.base == "not") {
    sources.push_back(builder.constant(~U64{0}, bytes));
  } else {
    sources.push_back(builder.source(2, opcode.base == "shl" ? "u32" : opcode.type));
  }
  if (opcode.base == "mad") sources.push_back(builder.source(3, opcode.type));
  builder.emit(run, {builder.destination(builder.term(0), bytes)}, sources);
  return true;
}

bool lower_signed_or_not(Builder& builder, const Opcode& opcode) {
  const Handler run = signed_or_not_handler(opcode, opcode.type[0] == 's');
  if (run == nullptr || !opcode.has_only({"hi", "wide"})) return false;
  const unsigned bytes = bytes_of_type(opcode.type);
  const Operand a = builder.extended_source(1, opcode.type);
  const Operand b =
      opcode.base == "abs"
          ? builder.compute(bytes == 8 ? lanewise<difference<U64>>() : lanewise<difference<U32>>(),
                            bytes, {builder.constant(0, bytes), a})
          : builder.extended_source(2, opcode.base == "shr" ? "u32" : opcode.type);
  const Operand result = builder.destination(builder.term(0), 8);
  if (opcode.base != "mad") {
    builder.emit(run, {result}, {a, b});
    return true;
  }
  builder.emit(
      bytes == 4 ? lanewise<sum<U64>>() : lanewise<sum<U32>>(), {result},
      {builder.compute(run, 2 * bytes, {a, b}), builder.source(3, bytes == 4 ? "u64" : "u32")});
  return true;
}

template <typename T>
Handler real_handler(std::string_view base) {
  if (base == "add") return lanewise<real_sum<T>>();
  if (base == "sub") return lanewise<real_difference<T>>();
  if (base == "mul") return lanewise<real_product<T>>();
  if (base == "div") return lanewise<real_quotient<T>>();
  if (base == "fma" || base == "mad") return lanewise<fused<T>>();
  if (sizeof(T) == 8) return nullptr;
  if (base == "min") return lanewise<real_extreme<false>>();
  if (base == "max") return lanewise<real_extreme<true>>();
  if (base == "neg") return lanewise<real_negation>();
  return base == "abs" ? lanewise<real_magnitude>() : nullptr;
}

bool lower_real(Builder& builder, const Opcode& opcode) {
  const std::string_view base = opcode.base;
  const Handler run = opcode.type == "f32" ? real_handler<float>(base) : real_handler<double>(base);
  const std::size_t count = base == "fma" || base == "mad"   ? 3
                            : base == "neg" || base == "abs" ? 1
                                                             : 2;
  if (run == nullptr || !opcode.has_only({"rn"}) ||
      builder.statement().arguments.size() != count + 1) {
    return false;
  }
  std::vector<Operand> sources;
  for (std::size_t i = 1; i <= count; ++i) sources.push_back(builder.source(i, opcode.type));
  builder.emit(run, {builder.destination(builder.term(0), 8)}, sources);
  return true;
}

// Every comparison is one of three, with its operands swapped or its answer inverted.
struct Comparison {
  std::string_view name;
  enum { equal, less, at_most } test;
  bool swaps;
  bool inverts;
};
constexpr std::array<Comparison, 10> integer_comparisons = {{
    {"eq", Comparison::equal, false, false},
    {"ne", Comparison::equal, false, true},
    {"lt", Comparison::less, false, false},
    {"lo", Comparison::less, false, false},
    {"gt", Comparison::less, true, false},
    {"hi", Comparison::less, true, false},
    {"ge", Comparison::less, false, true},
    {"hs", Comparison::less, false, true},
    {"le", Comparison::less, true, true},
    {"ls", Comparison::less, true, true},
}};
constexpr std::array<Comparison, 10> real_comparisons = {{
    {"eq", Comparison::equal, false, false},
    {"neu", Comparison::equal, false, true},
    {"lt", Comparison::less, false, false},
    {"geu", Comparison::less, false, true},
    {"gt", Comparison::less, true, false},
    {"leu", Comparison::less, true, true},
    {"le", Comparison::at_most, false, false},
    {"gtu", Comparison::at_most, false, true},
    {"ge", Comparison::at_most, true, false},
    {"ltu", Comparison::at_most, true, true},
}};

template <typename T>
Handler real_test(const Comparison& comparison) {
  if (comparison.test == Comparison::equal) return lanewise<is_equal<T>>();
  return comparison.test == Comparison::less ? lanewise<is_less<T>>() : lanewise<is_at_most<T>>();
}

Handler test_handler(const Opcode& opcode, const Comparison& comparison) {
  if (opcode.type == "f32") return real_test<float>(comparison);
  if (opcode.type == "f64") return real_test<double>(comparison);
  if (comparison.test == Comparison::less)
    return signed_or_not_handler(opcode, opcode.type[0] == 's');
  return bytes_of_type(opcode.type) == 8 ? lanewise<is_equal<U64>>() : lanewise<is_equal<U32>>();
}

bool lower_comparison(Builder& builder, const Opcode& opcode) {
  if (opcode.modifiers.size() != 1 || builder.argument(0).terms.size() != 1) return false;
  for (const Comparison& comparison :
       is_integer(opcode.type) ? integer_comparisons : real_comparisons) {
    if (!opcode.has(comparison.name)) continue;
    builder.emit(test_handler(opcode, comparison), {builder.destination(builder.term(0))},
                 {builder.extended_source(comparison.swaps ? 2 : 1, opcode.type),
                  builder.extended_source(comparison.swaps ? 1 : 2, opcode.type),
                  builder.constant(comparison.inverts ? ~0U : 0, 4)});
    return true;
  }
  return false;
}

// LLVM makes most extractions of a byte into this.
bool lower_constant_bit_field(Builder& builder, const Opcode& opcode) {
  const Term& position = builder.term(2);
  const Term& length = builder.term(3);
  if (opcode.type != "u32" || position.kind != Term::Kind::number ||
      length.kind != Term::Kind::number || position.number.bits > 31 || length.number.bits > 31) {
    return false;
  }
  const Operand low = builder.compute(lanewise<shifted_right<U32>>(), 4,
                                      {builder.source(1, "u32"), builder.source(2, "u32")});
  builder.emit(lanewise<bit_and<U32>>(), {builder.destination(builder.term(0))},
               {low, builder.constant((1U << length.number.bits) - 1, 4)});
  return true;
}

}  // namespace

bool lower_arithmetic(Builder& builder, const Opcode& opcode) {
  const bool is_real = opcode.type == "f32" || opcode.type == "f64";
  if ((!is_real && !is_integer(opcode.type)) || opcode.first_type != opcode.type) return false;
  if (opcode.base == "setp") return lower_comparison(builder, opcode);
  if (opcode.base == "bfe") return lower_constant_bit_field(builder, opcode);
  if (opcode.base == "selp") {
    const bool is_wide = bytes_of_type(opcode.type) == 8;
    builder.emit(is_wide ? lanewise<selected<U64>>() : lanewise<selected<U32>>(),
                 {builder.destination(builder.term(0), 8)},
                 {builder.source(1, opcode.type), builder.source(2, opcode.type),
                  builder.source(3, "pred")});
    return true;
  }
  if (is_real) return lower_real(builder, opcode);
  return lower_wrapping(builder, opcode) || lower_signed_or_not(builder, opcode);
}

Operand compare_equal(Builder& builder, Operand a, Operand b) {
  return builder.compute(lanewise<is_equal<U32>>(), 4, {a, b, builder.constant(0, 4)});
}

Operand negate_predicate(Builder& builder, Operand predicate) {
  return builder.compute(lanewise<bit_xor<U32>>(), 4, {predicate, builder.constant(~0U, 4)});
}

Operand add_offset(Builder& builder, Operand value, std::uint64_t offset) {
  const unsigned bytes = builder.is_wide(value) ? 8 : 4;
  return builder.compute(bytes == 8 ? lanewise<sum<U64>>() : lanewise<sum<U32>>(), bytes,
                         {value, builder.constant(offset, bytes)});
}

}  // namespace cpu_device::detail::ptx
