// Moves, the common conversions, and conversions between address spaces.
#include <algorithm>

#include "operations.hpp"

namespace cpu_device::detail::ptx {
namespace {

// clang-format off
template <typename To, typename From> To converted(From value) { return static_cast<To>(value); }
template <typename Narrow> S32 sign_extended(U32 value) { return static_cast<Narrow>(value); }
U64 joined(U32 low, U32 high) { return U64{high} << 32 | low; }
U32 joined_halves(U32 low, U32 high) { return high << 16 | (low & 0xFFFF); }
U32 is_in_window(U64 address, U32 window) { return address >> window_shift == window ? ~0U : 0; }
// clang-format on

struct Step {
  Handler run;
  std::vector<Operand> sources;
};

Step move_of(Builder& builder, Operand value) {
  return {
      builder.is_wide(value) ? lanewise<converted<U64, U64>>() : lanewise<converted<U32, U32>>(),
      {value}};
}

// The last instruction of a conversion, after emitting any that come before it.
Step integer_conversion(Builder& builder, Operand value, std::string_view from, unsigned to_bytes) {
  const unsigned from_bytes = bytes_of_type(from);
  const bool is_signed = from[0] == 's';
  if (from_bytes == 8 && to_bytes < 8) return {lanewise<converted<U32, U64>>(), {value}};
  if (to_bytes <= from_bytes) return move_of(builder, value);
  if (to_bytes == 8) {
    return {is_signed ? lanewise<converted<S64, S32>>() : lanewise<converted<U64, U32>>(),
            {from_bytes < 4 ? convert_integer(builder, value, from, 4) : value}};
  }
  if (!is_signed) {
    return {lanewise<bit_and<U32>>(),
            {value, builder.constant(from_bytes == 1 ? 0xFF : 0xFFFF, 4)}};
  }
  return {from_bytes == 1 ? lanewise<sign_extended<std::int8_t>>()
                          : lanewise<sign_extended<std::int16_t>>(),
          {value}};
}

void emit_step(Builder& builder, const Term& to, const Step& step) {
  builder.emit(step.run, {builder.destination(to, 8)}, step.sources);
}

bool is_whole_number(std::string_view type) { return type[0] == 's' || type[0] == 'u'; }

// A register that is wider than the result's type gets the result extended.
void lower_integer_conversion(Builder& builder, std::string_view to, std::string_view from) {
  const unsigned register_bytes = builder.declared_bytes(builder.term(0));
  const unsigned to_bytes = bytes_of_type(to);
  Step step = integer_conversion(builder, builder.source(1, from), from, to_bytes);
  if (register_bytes > to_bytes) {
    step = integer_conversion(builder, builder.compute(step.run, to_bytes, step.sources), to,
                              register_bytes);
  }
  emit_step(builder, builder.term(0), step);
}

Handler real_conversion(const Opcode& opcode) {
  const std::string_view to = opcode.first_type;
  const std::string_view from = opcode.type;
  if (opcode.text == "cvt.f64.f32") return lanewise<converted<double, float>>();
  if (opcode.text == "cvt.rn.f32.f64") return lanewise<converted<float, double>>();
  if (!is_whole_number(from) || bytes_of_type(from) == 8 || !opcode.has_only({"rn"}))
    return nullptr;
  if (from == "u32") return to == "f32" ? lanewise<converted<float, U32>>() : nullptr;
  if (to == "f32") return lanewise<converted<float, S32>>();
  return to == "f64" ? lanewise<converted<double, S32>>() : nullptr;
}

bool lower_conversion(Builder& builder, const Opcode& opcode) {
  if (opcode.type.empty() || builder.statement().arguments.size() != 2) return false;
  if (is_whole_number(opcode.first_type) && is_whole_number(opcode.type)) {
    if (!opcode.modifiers.empty()) return false;
    lower_integer_conversion(builder, opcode.first_type, opcode.type);
    return true;
  }
  const Handler run = real_conversion(opcode);
  const unsigned bytes = bytes_of_type(opcode.first_type);
  if (run == nullptr || builder.declared_bytes(builder.term(0)) != bytes) return false;
  emit_step(builder, builder.term(0), {run, {builder.extended_source(1, opcode.type)}});
  return true;
}

// mov.b64 %rd1, {%r1, %r2};
Step packing(Builder& builder, std::vector<Operand> pieces, unsigned piece_bytes) {
  if (piece_bytes == 1) throw Unsupported{"a mov that packs single bytes"};
  if (pieces.size() == 4) {
    pieces = {builder.compute(lanewise<joined_halves>(), 4, {pieces[0], pieces[1]}),
              builder.compute(lanewise<joined_halves>(), 4, {pieces[2], pieces[3]})};
    piece_bytes = 4;
  }
  return {piece_bytes == 4 ? lanewise<joined>() : lanewise<joined_halves>(), pieces};
}

// mov.b64 {%r1, %r2}, %rd1;
void lower_unpacking(Builder& builder, std::string_view type) {
  const std::vector<Term>& pieces = builder.argument(0).terms;
  const Operand whole = builder.source(1, type);
  const unsigned bytes = bytes_of_type(type);
  for (std::size_t i = 0; i < pieces.size(); ++i) {
    const Handler shift =
        bytes == 8 ? lanewise<shifted_right<U64>>() : lanewise<shifted_right<U32>>();
    const Operand amount = builder.constant(8 * i * bytes / pieces.size(), 4);
    const Operand piece = i == 0 ? whole : builder.compute(shift, bytes, {whole, amount});
    emit_step(builder, pieces[i], integer_conversion(builder, piece, type, std::min(bytes, 4U)));
  }
}

void lower_mov(Builder& builder, std::string_view type) {
  if (builder.argument(0).terms.size() > 1) return lower_unpacking(builder, type);
  const std::vector<Term>& terms = builder.argument(1).terms;
  if (terms.size() == 1) {
    return emit_step(builder, builder.term(0), move_of(builder, builder.source(1, type)));
  }
  std::vector<Operand> pieces;
  pieces.reserve(terms.size());
  for (const Term& term : terms) pieces.push_back(builder.source(term, "b32"));
  emit_step(builder, builder.term(0), packing(builder, pieces, bytes_of_type(type) / terms.size()));
}

U32 is_in_constant_memory(U64 address) {
  const Allocation* const owner = owner_of(address);
  return owner != nullptr && owner->space == Space::constant ? ~0U : 0;
}

U32 is_in_global_memory(U64 address) {
  return is_in_window(address, static_cast<U32>(Window::global)) & ~is_in_constant_memory(address);
}

// Constant memory lies among global memory.
Window named_window(const Opcode& opcode) {
  if (opcode.has("shared")) return Window::shared;
  if (opcode.has("local")) return Window::local;
  return opcode.has("param") ? Window::parameters : Window::global;
}

}  // namespace

bool lower_move(Builder& builder, const Opcode& opcode) {
  if (opcode.base == "cvt") return lower_conversion(builder, opcode);
  if (opcode.base == "mov" && opcode.modifiers.empty() && !opcode.type.empty()) {
    lower_mov(builder, opcode.type);
  } else if (opcode.base == "cvta" && opcode.type == "u64") {
    const U64 base = base_of(named_window(opcode));
    emit_step(builder, builder.term(0),
              {lanewise<sum<U64>>(),
               {builder.source(1, "u64"), builder.constant(opcode.has("to") ? -base : base, 8)}});
  } else if (opcode.base == "isspacep" && named_window(opcode) == Window::global) {
    emit_step(
        builder, builder.term(0),
        {opcode.has("const") ? lanewise<is_in_constant_memory>() : lanewise<is_in_global_memory>(),
         {builder.source(1, "u64")}});
  } else if (opcode.base == "isspacep") {
    const Operand window = builder.constant(static_cast<U64>(named_window(opcode)), 4);
    emit_step(builder, builder.term(0),
              {lanewise<is_in_window>(), {builder.source(1, "u64"), window}});
  } else {
    return false;
  }
  return true;
}

void emit_move(Builder& builder, Operand to, Operand from) {
  builder.emit(move_of(builder, from).run, {to}, {from});
}

Operand convert_integer(Builder& builder, Operand value, std::string_view from, unsigned to_bytes) {
  const Step step = integer_conversion(builder, value, from, to_bytes);
  return builder.compute(step.run, to_bytes, step.sources);
}

}  // namespace cpu_device::detail::ptx
