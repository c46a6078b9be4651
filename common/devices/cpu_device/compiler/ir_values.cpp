#include "ir_values.hpp"

#include <fmt/core.h>

namespace cpu_device::compiler {
namespace {

constexpr std::size_t no_line = std::string::npos;

// What an operand such as `ptr align 4 %p` ends with.
std::string value_in(const std::string& operand) { return operand.substr(operand.rfind(' ') + 1); }

// What follows the opcode and its flags.
std::string_view after_flags(std::string_view text) {
  static const std::set<std::string_view> flags = {"nsw",      "nuw",  "exact",   "nneg",
                                                   "inbounds", "nusw", "volatile"};
  do {
    text.remove_prefix(std::min(text.find(' '), text.size() - 1) + 1);
  } while (flags.count(text.substr(0, text.find(' '))) > 0);
  return text;
}

bool mentions(std::string_view text, const std::string& value) {
  for (std::size_t at = 0; (at = text.find(value, at)) != std::string::npos; ++at) {
    const std::string_view next = text.substr(at + value.size(), 1);
    if (next.empty() || next == "," || next == ")") return true;
  }
  return false;
}

}  // namespace

Operation::Operation(std::string_view line) : result(result_of(line)) {
  const std::string_view text = operation_of(line);
  opcode = text.substr(0, text.find(' '));
  is_signed = sys::contains(text.substr(0, 12), " nsw ") || sys::starts_with(text, "icmp s");
  if (sys::starts_with(text, "call i32 @llvm.") &&
      is_one_of(sys::between(text, "@llvm.", "."), "smin smax umin umax")) {
    opcode = "extreme";
    type = "i32";
    for (const std::string& operand : operands_in(text.substr(text.find('(') + 1)))
      values.push_back(value_in(operand));
    return;
  }
  if (text.empty() || opcode == "call" || opcode == "br") return;
  Words operands = operands_in(after_flags(text));
  const auto is_no_value = [](const std::string& operand) {
    return sys::starts_with(operand, "!") || sys::starts_with(operand, "align ");
  };
  operands.erase(std::remove_if(operands.begin(), operands.end(), is_no_value), operands.end());
  if (operands.empty()) return;
  const bool names_memory = opcode == "load" || opcode == "alloca" || opcode == "getelementptr";
  if (opcode == "icmp") operands[0].erase(0, operands[0].find(' ') + 1);
  if (opcode == "select") operands.erase(operands.begin());
  type = names_memory ? operands[0] : operands[0].substr(0, operands[0].find(' '));
  if (names_memory) operands.erase(operands.begin());
  for (const std::string& operand : operands) {
    values.push_back(opcode == "phi" ? sys::between(operand, "[ ", ",")
                     : names_memory  ? value_in(operand)
                                     : value_in(operand.substr(0, operand.rfind(" to "))));
  }
}

Values::Values(const Words& body) {
  std::map<std::string, std::size_t> stores_of_block;
  const auto end_block = [&] {
    for (const auto& [slot, at] : stores_of_block) {
      if (is_slot(slot)) last_stores_[slot].push_back(at);
    }
    stores_of_block.clear();
  };
  for (std::size_t at = 0; at < body.size(); ++at) {
    const Operation& operation = operations_.emplace_back(body[at]);
    if (body[at][0] != ' ') end_block();
    if (!operation.result.empty()) lines_[operation.result] = at;
    const bool is_load = operation.opcode == "load";
    if (operation.opcode == "alloca") {
      last_stores_[operation.result];
    } else if (is_load || operation.opcode == "store") {
      const std::string& address = operation.values.back();
      if (!is_load) forget_slots_in(operation.values[0]);
      if (!is_slot(address)) continue;
      if (definition(address).type != operation.type) last_stores_.erase(address);
      if (!is_load) stores_of_block[address] = at;
      if (is_load && stores_of_block.count(address) > 0)
        stores_before_[at] = stores_of_block[address];
    } else if (!sys::contains(body[at], "@llvm.lifetime.")) {
      forget_slots_in(operation_of(body[at]));
    }
  }
  end_block();
}

void Values::forget_slots_in(std::string_view text) {
  for (std::size_t at = 0; (at = text.find('%', at)) != std::string::npos; ++at)
    last_stores_.erase(std::string(text.substr(at, text.find_first_of(" ,)", at) - at)));
}

std::size_t Values::line_of(const std::string& value) const {
  const auto found = lines_.find(value);
  return found == lines_.end() ? no_line : found->second;
}

const Operation& Values::definition(const std::string& value) const {
  static const Operation none;
  const std::size_t at = line_of(value);
  return at == no_line ? none : operations_[at];
}

std::size_t Values::store_before(std::size_t at) const {
  const auto found = stores_before_.find(at);
  return found == stores_before_.end() ? no_line : found->second;
}

Words Values::loadable(std::size_t at) const {
  const std::string& slot = operations_[at].values.back();
  if (!is_slot(slot)) return {};
  if (store_before(at) != no_line) return {operations_[store_before(at)].values[0]};
  Words stored;
  for (const std::size_t store : last_stores(slot)) stored.push_back(operations_[store].values[0]);
  return stored;
}

bool is_accessed(const Words& body, std::size_t at) {
  constexpr std::size_t farthest_use = 200;
  std::string address = result_of(body[at]);
  for (std::size_t i = at + 1; i < std::min(body.size(), at + farthest_use); ++i) {
    const std::string_view operation = operation_of(body[i]);
    if (!mentions(operation, address)) continue;
    if (sys::starts_with(operation, "getelementptr ")) {
      address = result_of(body[i]);
      continue;
    }
    return sys::starts_with(operation, "load ") || sys::contains(operation, "@llvm.mem") ||
           (sys::starts_with(operation, "store ") &&
            !mentions(operands_in(operation)[0], address)) ||
           mentions(operation, ") " + address);  // after dereferenceable(N)
  }
  return false;
}

std::string check_call(const std::string& instruction, const std::string& constraints,
                       const std::string& arguments, const std::string& location) {
  return fmt::format(
      "  call void asm sideeffect \"{};\", \"{}\"({}) inaccessiblememonly nounwind willreturn{}",
      instruction, constraints, arguments, location);
}

std::string check_value(const std::string& result, const std::string& type,
                        const std::string& instruction, const std::string& constraints,
                        const std::string& arguments, const std::string& location) {
  return fmt::format("  {} = call {} asm \"{};\", \"{}\"({}) nounwind readnone willreturn{}",
                     result, type, instruction, constraints, arguments, location);
}

std::string quoted_operand(const std::string& text) {
  return "\\22" + sys::replace_all(text, "$", "$$") + "\\22";
}

}  // namespace cpu_device::compiler
