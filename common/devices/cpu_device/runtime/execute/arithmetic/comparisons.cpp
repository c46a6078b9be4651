// setp, set and slct.
#include "execute/arithmetic/opcode.hpp"

namespace cpu_device::detail::arithmetic {
namespace {

template <typename T>
Outcome outcome_of(T a, T b) {
  return a < b ? is_less : a == b ? is_equal : a > b ? is_greater : is_unordered;
}

// Of one half, where the type is a pair.
bool holds(const Form& form, const Type& type, const Bits* in, int half) {
  const Bits a = in[0] >> 16 * half & type.mask();
  const Bits b = in[1] >> 16 * half & type.mask();
  const Outcome outcome = type.is_integer() ? outcome_of(type.value(a), type.value(b))
                                            : outcome_of(form.read(type, a), form.read(type, b));
  return (form.mode & outcome) != 0;
}

// With the third source, by .and, .or or .xor.
bool combined(const Form& form, bool result, const Bits* in) {
  if (form.option < 0) return result;
  const bool other = in[2] != 0;
  return form.option == 0 ? result && other : form.option == 1 ? result || other : result != other;
}

void set_predicates(const Form& form, const Bits* in, Bits* out) {
  const bool first = holds(form, form.type, in, 0);
  const bool second = form.type.is_pair ? holds(form, form.type, in, 1) : !first;
  out[0] = combined(form, first, in);
  out[1] = combined(form, second, in);
}

Bits set_number(const Form& form, const Bits* in) {
  const Bits truth = form.type.is_integer() ? form.type.mask() : form.type.format.one();
  const Bits low = combined(form, holds(form, form.second, in, 0), in) ? truth : 0;
  if (!form.second.is_pair) return low;
  return (combined(form, holds(form, form.second, in, 1), in) ? truth << 16 : 0) | (low & 0xFFFF);
}

Bits select_by_sign(const Form& form, const Bits* in) {
  const Type& type = form.second;
  return (type.is_integer() ? type.value(in[2]) >= 0 : form.read(type, in[2]) >= 0) ? in[0] : in[1];
}

}  // namespace

int take_relation(Opcode& opcode) {
  // In the order of their sets of outcomes.
  const int relation = 1 + opcode.take_one_of({"lt", "eq", "le", "gt", "ne", "ge", "num", "nan",
                                               "ltu", "equ", "leu", "gtu", "neu", "geu"});
  if (relation != 0) return relation;
  constexpr int of_unsigned[] = {0, is_less, is_less | is_equal, is_greater, is_greater | is_equal};
  return of_unsigned[1 + opcode.take_one_of({"lo", "ls", "hi", "hs"})];
}

LaneFunction find_comparison(Opcode& opcode) {
  Form& form = opcode.form;
  form.flushes = opcode.take("ftz");
  if (opcode.name == "slct" && form.second.bits != 0) return bound(form, select_by_sign);
  form.mode = take_relation(opcode);
  form.option = opcode.take_one_of({"and", "or", "xor"});
  if (form.mode == 0) return {};
  if (opcode.name == "setp") return bound(form, set_predicates);
  if (opcode.name == "set" && form.second.bits != 0) return bound(form, set_number);
  return {};
}

}  // namespace cpu_device::detail::arithmetic
