// Counting, finding, cutting out and rearranging bits.
#include <algorithm>

#include "execute/arithmetic/opcode.hpp"

namespace cpu_device::detail::arithmetic {
namespace {

constexpr Bits not_found = 0xFFFFFFFF;

Bits lowest_bits(Bits count) { return count >= 64 ? ~Bits{0} : (Bits{1} << count) - 1; }
Bits length_of(Bits x) { return x == 0 ? 0 : 64 - __builtin_clzll(x); }

// A count of bits, after .clamp (mode 0) or .wrap.
Bits limited(const Form& form, Bits count) {
  count &= 0xFFFFFFFF;
  return form.mode == 0 ? std::min<Bits>(count, 32) : count % 32;
}

Bits count_ones(const Form& form, const Bits* in) {
  return __builtin_popcountll(in[0] & form.type.mask());
}
Bits count_leading_zeros(const Form& form, const Bits* in) {
  return form.type.bits - length_of(in[0] & form.type.mask());
}
Bits is_zero(const Form& form, const Bits* in) { return (in[0] & form.type.mask()) == 0; }

// `option` is 1 for .shiftamt.
Bits find_highest(const Form& form, const Bits* in) {
  const SignedWide x = form.type.value(in[0]);
  const Bits length = length_of(static_cast<Bits>(x < 0 ? ~x : x));
  if (length == 0) return not_found;
  return form.option == 1 ? form.type.bits - length : length - 1;
}

Bits find_nth(const Form&, const Bits* in) {
  const auto offset = static_cast<std::int32_t>(in[2]);
  Bits place = in[1];
  if (offset == 0) return place < 32 && (in[0] >> place & 1) != 0 ? place : not_found;
  const int step = offset > 0 ? 1 : -1;
  for (int left = offset; place < 32; place += step) {
    if ((in[0] >> place & 1) != 0) left -= step;
    if (left == 0) return place;
  }
  return not_found;
}

Bits reverse_bits(const Form& form, const Bits* in) {
  Bits x = __builtin_bswap64(in[0]);
  x = (x & 0x0F0F0F0F0F0F0F0F) << 4 | (x >> 4 & 0x0F0F0F0F0F0F0F0F);
  x = (x & 0x3333333333333333) << 2 | (x >> 2 & 0x3333333333333333);
  x = (x & 0x5555555555555555) << 1 | (x >> 1 & 0x5555555555555555);
  return x >> (64 - form.type.bits);
}

Bits extract_field(const Form& form, const Bits* in) {
  const Bits length = in[2] & 0xFF;
  if (length == 0) return 0;
  const auto shifted =
      static_cast<Bits>(form.type.value(in[0]) >> std::min<Bits>(in[1] & 0xFF, 64));
  const Type field{form.type.kind, static_cast<int>(std::min<Bits>(length, 64))};
  return static_cast<Bits>(field.value(shifted));
}

Bits insert_field(const Form&, const Bits* in) {
  const Bits place = in[2] & 0xFF;
  if (place >= 64) return in[1];
  const Bits field = lowest_bits(in[3] & 0xFF) << place;
  return (in[0] << place & field) | (in[1] & ~field);
}

Bits make_mask(const Form& form, const Bits* in) {
  return lowest_bits(limited(form, in[1])) << limited(form, in[0]);
}

Bits extend_field(const Form& form, const Bits* in) {
  const Type field{form.type.kind, static_cast<int>(limited(form, in[1]))};
  return field.bits == 0 ? 0 : static_cast<Bits>(field.value(in[0]));
}

Bits joined(const Bits* in) { return in[1] << 32 | (in[0] & 0xFFFFFFFF); }
Bits funnel_left(const Form& form, const Bits* in) {
  return joined(in) << limited(form, in[2]) >> 32;
}
Bits funnel_right(const Form& form, const Bits* in) { return joined(in) >> limited(form, in[2]); }

Bits permute_bytes(const Form& form, const Bits* in) {
  // What the two lowest bits of the selector stand for in .f4e, .b4e, .rc8, .ecl, .ecr and .rc16.
  static constexpr std::uint16_t selectors[][4] = {
      {0x3210, 0x4321, 0x5432, 0x6543}, {0x5670, 0x6701, 0x7012, 0x0123},
      {0x0000, 0x1111, 0x2222, 0x3333}, {0x3210, 0x3211, 0x3222, 0x3333},
      {0x0000, 0x1110, 0x2210, 0x3210}, {0x1010, 0x3232, 0x1010, 0x3232}};
  const Bits selector = form.mode < 0 ? in[2] : selectors[form.mode][in[2] & 3];
  Bits result = 0;
  for (int i = 0; i < 4; ++i) {
    Bits byte = joined(in) >> 8 * (selector >> 4 * i & 7) & 0xFF;
    if ((selector >> 4 * i & 8) != 0) byte = (byte >> 7) * 0xFF;
    result |= byte << 8 * i;
  }
  return result;
}

Bits by_truth_table(const Form&, const Bits* in) {
  Bits result = 0;
  for (int row = 0; row < 8; ++row) {
    if ((in[3] >> row & 1) == 0) continue;
    result |= ((row & 4) != 0 ? in[0] : ~in[0]) & ((row & 2) != 0 ? in[1] : ~in[1]) &
              ((row & 1) != 0 ? in[2] : ~in[2]);
  }
  return result;
}

}  // namespace

LaneFunction find_bit_operation(Opcode& opcode) {
  Form& form = opcode.form;
  if (!form.type.is_integer()) return {};
  if (opcode.name == "prmt") {
    form.mode = opcode.take_one_of({"f4e", "b4e", "rc8", "ecl", "ecr", "rc16"});
    return bound(form, permute_bytes);
  }
  form.mode = opcode.take_one_of({"clamp", "wrap"});
  form.option = opcode.take("shiftamt") ? 1 : 0;
  if (opcode.name == "shf" && opcode.take("l")) return bound(form, funnel_left);
  if (opcode.name == "shf" && opcode.take("r")) return bound(form, funnel_right);

  const int which = opcode.place_among(
      {"popc", "clz", "cnot", "bfind", "fns", "brev", "bfe", "bfi", "bmsk", "szext", "lop3"});
  constexpr Compute computations[] = {count_ones, count_leading_zeros, is_zero,       find_highest,
                                      find_nth,   reverse_bits,        extract_field, insert_field,
                                      make_mask,  extend_field,        by_truth_table};
  return which < 0 ? LaneFunction() : bound(form, computations[which]);
}

}  // namespace cpu_device::detail::arithmetic
