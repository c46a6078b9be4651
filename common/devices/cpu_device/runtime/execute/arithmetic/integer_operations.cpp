// Sums and products of integers: their high halves, their carries, and those that saturate.
#include "execute/arithmetic/opcode.hpp"

namespace cpu_device::detail::arithmetic {
namespace {

enum ProductPart { low_part, high_part, wide_part };
enum SumOption { has_product = 1, has_addend = 2, subtracts = 4, takes_carry = 8, of_24_bits = 16 };

Bits product_part(const Form& form, const Bits* in) {
  Type factor = form.type;
  const bool is_24 = (form.option & of_24_bits) != 0;
  if (is_24) factor.bits = 24;
  const Wide product =
      static_cast<Wide>(factor.value(in[0])) * static_cast<Wide>(factor.value(in[1]));
  return static_cast<Bits>(form.mode != high_part ? product
                                                  : product >> (is_24 ? 16 : factor.bits));
}

// Of add, sub and mad in all their forms. The carry is the second result.
void sum_with_carry(const Form& form, const Bits* in, Bits* out) {
  Type type = form.type;
  if (form.mode == wide_part) type.bits *= 2;
  const bool is_mad = (form.option & has_product) != 0;
  const Bits a = (is_mad ? product_part(form, in) : in[0]) & type.mask();
  const Bits b = in[is_mad ? 2 : 1] & type.mask();
  const Bits carry = (form.option & takes_carry) != 0 ? in[is_mad ? 3 : 2] : 0;
  const int sign = (form.option & subtracts) != 0 ? -1 : 1;
  const SignedWide sum = a + sign * (SignedWide{b} + carry);
  out[0] =
      form.saturates ? type.clamp(type.value(a) + sign * type.value(b)) : static_cast<Bits>(sum);
  out[1] = static_cast<Bits>(sum >> type.bits & 1);
}

Bits sum_of_difference(const Form& form, const Bits* in) {
  const SignedWide difference = form.type.value(in[0]) - form.type.value(in[1]);
  return in[2] + static_cast<Bits>(difference < 0 ? -difference : difference);
}

// `option` is the number of terms, and `mode` the first byte of the second source.
Bits dot_product(const Form& form, const Bits* in) {
  const Type left{form.type.kind, 32 / form.option};
  const Type right{form.second.kind, 8};
  Bits sum = in[2];
  for (int i = 0; i < form.option; ++i) {
    sum += static_cast<Bits>(left.value(in[0] >> i * left.bits)) *
           static_cast<Bits>(right.value(in[1] >> (form.mode + i) * 8));
  }
  return sum;
}

}  // namespace

LaneFunction find_integer_operation(Opcode& opcode) {
  Form& form = opcode.form;
  if (!form.type.is_integer()) return {};
  if (opcode.name == "sad") return bound(form, sum_of_difference);
  const int part = opcode.take_one_of({"lo", "hi", "wide"});
  if (opcode.name == "dp4a" || opcode.name == "dp2a") {
    form.option = opcode.name == "dp4a" ? 4 : 2;
    form.mode = part == high_part ? 2 : 0;
    return bound(form, dot_product);
  }

  const int which =
      opcode.place_among({"mul", "mul24", "mad", "mad24", "madc", "add", "addc", "sub", "subc"});
  constexpr int mad = has_product | has_addend;
  constexpr int options[] = {has_product,
                             has_product | of_24_bits,
                             mad,
                             mad | of_24_bits,
                             mad | takes_carry,
                             has_addend,
                             has_addend | takes_carry,
                             has_addend | subtracts,
                             has_addend | subtracts | takes_carry};
  if (which < 0) return {};
  form.option = options[which];
  form.mode = part;
  if ((part >= 0) != ((form.option & has_product) != 0)) return {};
  if (part == wide_part && form.type.bits == 64) return {};
  if ((form.option & has_addend) == 0) return bound(form, product_part);
  form.saturates = opcode.take("sat");
  opcode.take("cc");
  return bound(form, sum_with_carry);
}

}  // namespace cpu_device::detail::arithmetic
