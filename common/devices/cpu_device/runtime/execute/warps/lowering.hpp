// The families of instructions. Each function returns false for an opcode that is not its own.
#pragma once

#include "execute/ptx/builder.hpp"
#include "warp.hpp"

namespace cpu_device::detail::ptx {

bool lower_arithmetic(Builder& builder, const Opcode& opcode);
bool lower_move(Builder& builder, const Opcode& opcode);
bool lower_memory(Builder& builder, const Opcode& opcode);
bool lower_atomic(Builder& builder, const Opcode& opcode);
bool lower_async_copy(Builder& builder, const Opcode& opcode);
bool lower_warp_call(Builder& builder, const Opcode& opcode);
bool lower_barrier(Builder& builder, const Opcode& opcode);
bool lower_memory_barrier(Builder& builder, const Opcode& opcode);
bool lower_control(Builder& builder, const Opcode& opcode);
bool lower_check(Builder& builder, const Opcode& opcode);
bool lower_undefined_value(Builder& builder, const Opcode& opcode);
bool lower_arithmetic_check(Builder& builder, const Opcode& opcode);
bool lower_frequent_function(Builder& builder, const Opcode& opcode);
bool lower_lane_function(Builder& builder, const Opcode& opcode);

// A string among the operands of a check.* instruction, without its quotes.
inline std::string_view quoted_text(const Term& term) {
  return term.name.substr(1, term.name.size() - 2);
}

// Emits a copy between two operands of one width.
void emit_move(Builder& builder, Operand to, Operand from);
// Emits one arrival at the mbarrier whose address is the first argument.
void emit_arrival(Builder& builder, const Opcode& opcode);
Operand compare_equal(Builder& builder, Operand a, Operand b);

// A call's arguments and result, in the caller's local memory.
struct CallSite {
  Symbol* callee = nullptr;  // null for a call through a pointer
  std::vector<Extent> arguments;
  Extent result;
  std::size_t stack_bytes = 0;  // what the caller would hold of a GPU's stack meanwhile
};

// For printf, assert, malloc and free; null for any other name. Its detail is a CallSite.
Handler library_function(std::string_view name);

}  // namespace cpu_device::detail::ptx
