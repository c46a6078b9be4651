#include "copied_values.hpp"

#include <fmt/core.h>

namespace cpu_device::compiler {
namespace {

struct Load {
  std::size_t line;
  std::string pointer;
  int bytes;
};

int bytes_of_number(std::string_view type) {
  if (type == "i8" || type == "i16") return type == "i8" ? 1 : 2;
  if (type == "i32" || type == "float") return 4;
  return type == "i64" || type == "double" ? 8 : 0;
}

// A function's own variables are not watched, so a value that goes into one counts as used.
void mark_in(Function& function) {
  std::set<std::string> variables;
  std::map<std::string, Load> loads;  // by their type and result, as a store names them
  for (std::size_t i = 0; i < function.body.size(); ++i) {
    std::string& line = function.body[i];
    const std::string_view operation = operation_of(line);
    if (sys::starts_with(operation, "alloca ")) variables.insert("ptr " + result_of(line));
    const bool is_load = sys::starts_with(operation, "load ");
    if (!is_load && !sys::starts_with(operation, "store ")) continue;
    const Words operands = operands_in(operation.substr(is_load ? 5 : 6));
    if (variables.count(operands.at(1)) > 0) continue;
    if (is_load && bytes_of_number(operands[0]) != 0)
      loads[operands[0] + " " + result_of(line)] = {i, operands[1], bytes_of_number(operands[0])};
    const auto found = is_load ? loads.end() : loads.find(operands[0]);
    if (found == loads.end()) continue;
    const Load& load = found->second;
    function.body[load.line].insert(
        0, fmt::format("  call void @cpu_device_will_copy({})\n", load.pointer));
    line +=
        fmt::format("\n  call void @cpu_device_has_copied({}, i64 {})", operands[1], load.bytes);
  }
}

}  // namespace

void mark_copied_values(Module& module) {
  for (Function& function : module.functions) mark_in(function);
  module.rest.emplace_back("declare void @cpu_device_will_copy(ptr) nounwind");
  module.rest.emplace_back("declare void @cpu_device_has_copied(ptr, i64) nounwind");
}

}  // namespace cpu_device::compiler
