#include <fmt/core.h>

#include "addressing.hpp"
#include "core/findings.hpp"

namespace cpu_device::detail::ptx {
namespace {

bool lower_any(Builder& builder, const Opcode& opcode) {
  for (const auto lower :
       {lower_arithmetic, lower_move, lower_memory, lower_check, lower_control, lower_atomic,
        lower_warp_call, lower_barrier, lower_memory_barrier, lower_async_copy,
        lower_undefined_value, lower_frequent_function, lower_lane_function}) {
    if (lower(builder, opcode)) return true;
  }
  return false;
}

}  // namespace

const Function& decoded(Symbol& symbol) {
  if (symbol.function != nullptr) return *symbol.function;
  auto* function = new Function;
  Syntax syntax;
  try {
    parse_function(symbol, syntax);
    function->signature = syntax.signature;
    function->is_in_thrust_or_cub =
        syntax.first_line != nullptr && syntax.first_line->is_in_thrust_or_cub;
    Builder builder(*symbol.module, syntax, *function);
    builder.lower_statements(lower_any);
    builder.finish();
    for (const Instruction& instruction : function->code) function->uses.add(waits_of(instruction));
  } catch (const Unsupported& problem) {
    refuse_program(
        fmt::format("the CPU device does not support {}; that needs a GPU", problem.what),
        kernel_place(syntax.line));
  }
  return *(symbol.function = function);
}

}  // namespace cpu_device::detail::ptx
