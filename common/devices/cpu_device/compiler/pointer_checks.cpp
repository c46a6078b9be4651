#include "pointer_checks.hpp"

#include <fmt/core.h>

#include "ir_values.hpp"

namespace cpu_device::compiler {
namespace {

// %a1 is clang's name for a second %a. Empty for what has no name in the source.
std::string name_in_source(const Values& values, const std::string& value) {
  std::string name = value.substr(0, value.find_last_not_of("0123456789") + 1);
  if (name.size() > 1 && values.line_of(name) == std::string::npos) name = value;
  if (sys::ends_with(name, ".addr")) name.resize(name.rfind('.'));
  const bool is_clangs =
      name == "%call" || name == "%retval" || sys::starts_with(name, "%arrayidx");
  return is_clangs || name.find_first_of(".\"") != std::string::npos ? "" : name.substr(1);
}

bool returns_reference(const Function& function) {
  return sys::contains(function.header.substr(0, function.header.find('@')), "dereferenceable(");
}

// As in a[i] and in the conversion of `a` to a pointer. Arithmetic on a pointer has one index.
bool enters_array(const Operation& operation) {
  return operation.opcode == "getelementptr" && operation.type[0] == '[' &&
         operation.values.size() == 3 &&
         starts_with_one_of(operation.result, "%arraydecay %arrayidx");
}

struct Array {
  std::string address;  // empty if it has no bounds to attach
  std::string type;
  bool is_member = false;
};

// A program may use all the rows of an array as one long row, so this is the outermost.
Array array_behind(const Values& values, const Operation& element) {
  const Operation* outermost = &element;
  while (enters_array(values.definition(outermost->values[0])))
    outermost = &values.definition(outermost->values[0]);
  const std::string& address = outermost->values[0];
  const Operation& origin = values.definition(address);
  if (origin.opcode == "alloca") return {address, origin.type};
  std::string root = address;
  while (values.definition(root).opcode == "getelementptr")
    root = values.definition(root).values[0];
  const bool is_member = origin.opcode == "getelementptr" && origin.values.size() > 2;
  const bool is_row = origin.opcode == "getelementptr" && !is_member;
  // A last member with one element or none stands for any number of them.
  if (root[0] != '%' || is_row || matches(outermost->type, {"[[][01] x *"})) return {};
  return {address, outermost->type, is_member};
}

// An element that is only used, or returned as a reference, has had its index checked.
bool becomes_pointer(const Function& function, const Values& values, std::size_t at) {
  const std::vector<Operation>& operations = values.operations();
  const std::string& address = operations[at].result;
  if (!enters_array(operations[at])) return false;
  if (sys::starts_with(address, "%arraydecay")) {
    const Operation& origin = values.definition(operations[at].values[0]);
    return origin.opcode != "load" || !sys::starts_with(origin.values[0], "%__range");
  }
  const Operation& next = operations.at(at + 1);
  if (enters_array(next) && next.values[0] == address) return false;
  const bool is_returned =
      next.opcode == "ret" || (next.opcode == "store" && next.values[1] == "%retval");
  return !(is_returned && returns_reference(function)) && !is_accessed(function.body, at);
}

// The function's own variable that `pointer` is sure to point into, or nothing.
std::string variable_behind(const Function& function, const Values& values,
                            const std::string& pointer, std::set<std::string>& seen) {
  const Operation& origin = values.definition(pointer);
  if (origin.opcode == "alloca") return pointer;
  if (origin.opcode.empty()) {
    const Words parameters = operands_in(
        function.header.substr(function.header.find('(', function.header.find('@')) + 1));
    const auto is_copy = [&](const std::string& parameter) {
      return sys::contains(parameter, " byval(") && sys::ends_with(parameter, " " + pointer);
    };
    return std::any_of(parameters.begin(), parameters.end(), is_copy) ? pointer : "";
  }
  Words sources;
  if (origin.opcode == "getelementptr") sources = {origin.values[0]};
  if (origin.opcode == "phi" || origin.opcode == "select") sources = origin.values;
  if (origin.opcode == "load") sources = values.loadable(values.line_of(pointer));
  std::string variable;
  for (const std::string& source : sources) {
    if (!seen.insert(source).second) continue;
    const std::string behind = variable_behind(function, values, source, seen);
    if (behind.empty()) return "";
    if (behind != "itself") variable = behind;
  }
  return variable.empty() && !sources.empty() ? "itself" : variable;  // as in ++pointer
}

bool calls_a_function(const std::string& line) {
  return sys::contains(line, " call ") && !sys::contains(line, " asm ") &&
         !sys::contains(line, "@llvm.");
}

}  // namespace

void attach_array_bounds(Function& function) {
  const Values values(function.body);
  Words body;
  for (std::size_t at = 0; at < function.body.size(); ++at) {
    const std::string& line = body.emplace_back(function.body[at]);
    if (sys::contains(line, "addrspace(") || !becomes_pointer(function, values, at)) continue;
    const Operation& element = values.operations()[at];
    const Array array = array_behind(values, element);
    if (array.address.empty()) continue;
    const std::string location = location_of(line);
    body.back().insert(2 + element.result.size(), ".bare");
    body.push_back(
        check_value(element.result, "ptr",
                    fmt::format("check.bounds $0, $1, $2, $3, {:d}, {}", array.is_member,
                                quoted_operand(name_in_source(values, array.address))),
                    "=l,l,l,l",
                    fmt::format("ptr {}.bare, ptr {}, ptr getelementptr ({}, ptr null, i32 1)",
                                element.result, array.address, array.type),
                    location));
  }
  function.body = std::move(body);
}

void check_returned_addresses(Function& function) {
  if (!sys::contains(function.header, " ptr @")) return;
  const Values values(function.body);
  Words body;
  for (std::size_t at = 0; at < function.body.size(); ++at) {
    const Operation& operation = values.operations()[at];
    const bool is_result =
        operation.opcode == "store"
            ? operation.values[1] == "%retval"
            : operation.opcode == "ret" &&
                  values.definition(operation.values[0]).values != Words{"%retval"};
    std::set<std::string> seen;
    const std::string variable =
        is_result ? variable_behind(function, values, operation.values[0], seen) : "";
    if (sys::starts_with(variable, "%")) {
      body.push_back(check_call(fmt::format("check.dangling {:d}, {}", returns_reference(function),
                                            quoted_operand(name_in_source(values, variable))),
                                "", "", location_of(function.body[at])));
    }
    body.push_back(function.body[at]);
  }
  function.body = std::move(body);
}

void detach_array_bounds(Function& function, bool is_kernel) {
  const auto may_bring_bounds = [&](const std::string& line) {
    return sys::contains(line, "\"check.bounds ") || calls_a_function(line);
  };
  if (is_kernel && std::none_of(function.body.begin(), function.body.end(), may_bring_bounds))
    return;
  Words body;
  for (std::string& line : function.body) {
    if (matches(line, {"  %* = icmp * ptr *", "  %* = ptrtoint ptr %*"}) &&
        !sys::contains(line, ", null") && !sys::contains(line, " ptr addrspace(")) {
      for (const std::string& pointer : Operation(line).values) {
        if (pointer[0] != '%') continue;
        const std::string bare = fmt::format("%bare.{}", body.size());
        body.push_back(check_value(bare, "ptr", "check.address $0, $1", "=l,l", "ptr " + pointer,
                                   location_of(line)));
        line += ",";
        std::size_t at = line.find(" " + pointer + ",");
        if (at == std::string::npos) at = line.find(" " + pointer + " to ");
        line.replace(at + 1, pointer.size(), bare).pop_back();
      }
    }
    body.push_back(std::move(line));
  }
  function.body = std::move(body);
}

}  // namespace cpu_device::compiler
