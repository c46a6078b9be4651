// An opcode taken apart, and what the families of instructions share.
#pragma once

#include <initializer_list>
#include <string_view>

#include "execute/arithmetic/floats.hpp"

namespace cpu_device::detail::arithmetic {

struct Type {
  enum Kind { none, untyped, unsigned_integer, signed_integer, real } kind = none;
  int bits = 0;  // of one half of a pair
  bool is_pair = false;
  Format format{};

  bool is_integer() const { return kind != none && kind != real; }
  bool is_signed() const { return kind == signed_integer; }
  Bits mask() const { return ~Bits{0} >> (64 - bits); }

  // The integer in a register's low bits.
  SignedWide value(Bits held) const {
    const int unused = 64 - bits;
    if (is_signed()) return static_cast<std::int64_t>(held << unused) >> unused;
    return held & mask();
  }
  Bits clamp(SignedWide x) const {
    const SignedWide most = mask() >> (is_signed() ? 1 : 0);
    const SignedWide least = is_signed() ? -most - 1 : 0;
    return static_cast<Bits>(x < least ? least : x > most ? most : x);
  }
};

// All that an instruction needs to know of its opcode when it runs.
struct Form {
  Type type;  // the opcode's first, and then the others
  Type second;
  Type third;
  Rounding rounding = Rounding::nearest;
  bool flushes = false;    // .ftz
  bool saturates = false;  // .sat
  bool rectifies = false;  // .relu
  int mode = 0;            // these mean what the instruction likes
  int option = 0;

  // A source of a real type, and then a result, with the modifiers applied.
  Bits flushed(Format format, Bits x) const {
    return flushes && (x & format.infinity()) == 0 ? x & format.sign() : x;
  }
  double read(const Type& source, Bits x) const {
    return widen(source.format, flushed(source.format, x));
  }
  Bits finish(Bits x) const;
};

class Opcode {
 public:
  explicit Opcode(std::string_view text);

  // Of the name, or -1.
  int place_among(std::initializer_list<std::string_view> names) const;
  // Each removes the modifier that it finds. The second gives its place in the list, or -1.
  bool take(std::string_view modifier);
  int take_one_of(std::initializer_list<std::string_view> modifiers);
  // .rn, .rz, .rm or .rp, then .ftz, .sat and .relu, into `form`.
  void take_real_modifiers();
  bool is_used_up() const;

  std::string_view name;
  Form form;

 private:
  std::string_view modifiers_[8];
};

// A result of the sources, or several results.
using Compute = Bits (*)(const Form& form, const Bits* in);
using ComputeSeveral = void (*)(const Form& form, const Bits* in, Bits* out);

LaneFunction bound(const Form& form, Compute compute);
LaneFunction bound(const Form& form, ComputeSeveral compute);
// For a type such as f16x2, this computes each half in turn.
LaneFunction bound_to_halves(const Form& form, int sources, Compute compute);

// Each is empty for an instruction that is not of its family.
LaneFunction find_comparison(Opcode& opcode);
LaneFunction find_conversion(Opcode& opcode);
LaneFunction find_real_operation(Opcode& opcode);
LaneFunction find_integer_operation(Opcode& opcode);
LaneFunction find_bit_operation(Opcode& opcode);
LaneFunction find_video_operation(Opcode& opcode);
LaneFunction find_maths_function(std::string_view name);

// A relation such as .leu is the set of the outcomes for which it holds. 0 if the opcode has none.
enum Outcome { is_less = 1, is_equal = 2, is_greater = 4, is_unordered = 8 };
int take_relation(Opcode& opcode);

// Of a double, a GPU keeps a source that is NaN. Of any other format, all NaNs become one.
Bits nan_from(Format format, const Bits* in, int sources);
// As cvt does it, for a value that is whole already.
Bits to_integer(const Type& to, Format from, double whole);

}  // namespace cpu_device::detail::arithmetic
