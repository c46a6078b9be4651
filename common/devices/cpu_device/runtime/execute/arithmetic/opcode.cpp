#include "execute/arithmetic/opcode.hpp"

#include <algorithm>
#include <charconv>

namespace cpu_device::detail::arithmetic {
namespace {

Type type_named(std::string_view name) {
  if (name == "f16" || name == "f16x2") return {Type::real, 16, name != "f16", f16};
  if (name == "bf16" || name == "bf16x2") return {Type::real, 16, name != "bf16", bf16};
  if (name == "tf32") return {Type::real, 32, false, tf32};
  if (name == "f32") return {Type::real, 32, false, f32};
  if (name == "f64") return {Type::real, 64, false, f64};
  if (name.size() < 2) return {};
  int bits = 0;
  const char* const end = name.data() + name.size();
  if (std::from_chars(name.data() + 1, end, bits).ptr != end) return {};
  if (bits < 2 || bits > 64 || (bits & (bits - 1)) != 0) return {};
  if (name[0] == 'b') return {Type::untyped, bits};
  if (name[0] == 'u') return {Type::unsigned_integer, bits};
  if (name[0] == 's') return {Type::signed_integer, bits};
  return {};
}

}  // namespace

Bits Form::finish(Bits x) const {
  const Format format = type.format;
  x = flushed(format, x);
  if (!saturates && !rectifies) return x;
  if (format.is_nan(x)) return saturates ? 0 : x;
  if ((x & format.sign()) != 0) return 0;
  return saturates ? std::min(x, format.one()) : x;
}

Opcode::Opcode(std::string_view text) : name(text.substr(0, text.find('.'))) {
  std::size_t count = 0;
  for (text.remove_prefix(name.size()); !text.empty() && count < std::size(modifiers_);) {
    const std::string_view part = text.substr(1, text.find('.', 1) - 1);
    text.remove_prefix(part.size() + 1);
    Type& next = form.type.bits == 0 ? form.type : form.second.bits == 0 ? form.second : form.third;
    const Type type = type_named(part);
    if (type.bits != 0 && next.bits == 0) {
      next = type;
    } else {
      modifiers_[count++] = part;
    }
  }
}

int Opcode::place_among(std::initializer_list<std::string_view> names) const {
  for (const std::string_view& other : names) {
    if (other == name) return static_cast<int>(&other - names.begin());
  }
  return -1;
}

bool Opcode::take(std::string_view modifier) {
  for (std::string_view& held : modifiers_) {
    if (held != modifier) continue;
    held = {};
    return true;
  }
  return false;
}

int Opcode::take_one_of(std::initializer_list<std::string_view> modifiers) {
  int place = 0;
  for (const std::string_view modifier : modifiers) {
    if (take(modifier)) return place;
    ++place;
  }
  return -1;
}

void Opcode::take_real_modifiers() {
  form.rounding = static_cast<Rounding>(std::max(take_one_of({"rn", "rz", "rm", "rp", "rna"}), 0));
  form.flushes = take("ftz");
  form.saturates = take("sat");
  form.rectifies = take("relu");
}

bool Opcode::is_used_up() const {
  for (const std::string_view held : modifiers_) {
    if (!held.empty()) return false;
  }
  return true;
}

LaneFunction bound(const Form& form, Compute compute) {
  return [form, compute](const Bits* in, Bits* out) { *out = compute(form, in); };
}

LaneFunction bound(const Form& form, ComputeSeveral compute) {
  return [form, compute](const Bits* in, Bits* out) { compute(form, in, out); };
}

LaneFunction bound_to_halves(const Form& form, int sources, Compute compute) {
  if (!form.type.is_pair) return bound(form, compute);
  return [form, sources, compute](const Bits* in, Bits* out) {
    Bits low[3] = {};
    Bits high[3] = {};
    for (int i = 0; i < sources; ++i) {
      low[i] = in[i] & 0xFFFF;
      high[i] = in[i] >> 16 & 0xFFFF;
    }
    *out = compute(form, high) << 16 | compute(form, low);
  };
}

}  // namespace cpu_device::detail::arithmetic

namespace cpu_device::detail {

LaneFunction find_lane_function(std::string_view text) {
  using namespace arithmetic;
  arithmetic::Opcode opcode(text);
  if (opcode.name == "builtin") return find_maths_function(text.substr(text.find('.') + 1));
  if (opcode.form.type.bits == 0) return {};
  for (const auto find : {find_comparison, find_conversion, find_real_operation,
                          find_integer_operation, find_bit_operation, find_video_operation}) {
    arithmetic::Opcode tried = opcode;
    LaneFunction function = find(tried);
    if (function && tried.is_used_up()) return function;
  }
  return {};
}

}  // namespace cpu_device::detail
