#include "index_checks.hpp"

#include <fmt/core.h>

namespace cpu_device::compiler {
namespace {

bool mentions(std::string_view text, const std::string& value) {
  for (std::size_t at = 0; (at = text.find(value, at)) != std::string::npos; ++at) {
    const std::string_view next = text.substr(at + value.size(), 1);
    if (next.empty() || next == "," || next == ")") return true;
  }
  return false;
}

// Whether the address that line `at` works out is that of something that is read, written or bound
// to a reference. Otherwise it may be the end of its array.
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

// clang lets an index equal the length unless it loads or stores a scalar, so it would miss the
// copy of a struct from just past the end. The element's address is the next to be worked out.
bool is_element_accessed(const Words& body, std::size_t after) {
  for (std::size_t i = after; i < std::min(body.size(), after + 3); ++i) {
    if (sys::contains(body[i], "%arrayidx") && sys::contains(body[i], " = getelementptr "))
      return is_accessed(body, i);
  }
  return false;
}

// `int[5]`, from the handler's first argument.
std::string array_type(const Module& module, const std::string& call) {
  const Words descriptors = names_in(module.variable(names_in(call).at(1)));
  const std::string text = module.variable(descriptors.at(descriptors.size() - 2));
  const std::string type = sys::between(text, " c\"'", "'");
  return sys::contains(type, "\\") ? "T[]" : sys::replace_all(type, "$", "$$");
}

//     %wide = sext i32 %i to i64, !nosanitize
//     %ok = icmp ult i64 %wide, 5, !nosanitize
//     br i1 %ok, label %cont, label %handler.out_of_bounds
//   handler.out_of_bounds:
//     call void @__ubsan_handle_out_of_bounds(ptr @DATA, i64 INDEX)
//     br label %cont
//   cont:
void straighten(const Module& module, Function& function) {
  const Words& old = function.body;
  Words body;
  std::string block;
  std::map<std::string, std::string> joined_to;
  for (std::size_t i = 0; i < old.size(); ++i) {
    if (old[i][0] != ' ') block = old[i].substr(0, old[i].find(':'));
    if (!sys::contains(old[i], "label %handler.out_of_bounds")) {
      body.push_back(old[i]);
      continue;
    }
    const std::string ok = sys::between(old[i], "br i1 ", ",");
    const std::string location = location_of(old[i]);
    const std::size_t comparison = body.size() - 1;
    for (i += 2; !sys::contains(old.at(i), "@__ubsan_handle"); ++i) body.push_back(old[i]);
    const std::string& call = old[i];
    i += 2;
    joined_to[old.at(i).substr(0, old[i].find(':'))] = block;
    if (is_system_file(function.place.file)) continue;

    const std::string type = array_type(module, call);
    const bool is_constant = ok[0] != '%';
    const std::string index = is_constant ? sys::between(call, ", i64 ", ")")
                                          : sys::between(body[comparison], " i64 ", ",");
    if (is_constant) {
      const bool is_end = sys::between(type, "[", "]") == index;
      if (ok == "true" && !(is_end && is_element_accessed(old, i + 1))) continue;
    } else if (is_element_accessed(old, i + 1)) {
      body[comparison] = sys::replace_all(body[comparison], "icmp ule", "icmp ult");
    }
    body.push_back(check_call(fmt::format("check.index $0, $1, \\22'{}'\\22", type), "b,l",
                              fmt::format("i1 {}, i64 {}", is_constant ? "false" : ok, index),
                              location));
  }
  for (std::string& line : body) {
    if (!sys::starts_with(operation_of(line), "phi ")) continue;
    for (const auto& [from, to] : joined_to)
      line = sys::replace_all(line, fmt::format("%{} ]", from), fmt::format("%{} ]", to));
  }
  function.body = std::move(body);
}

// The sanitizer shares a file's name with __FILE__, which assert uses.
bool is_used(const Module& module, const std::string& variable) {
  for (const Function& function : module.functions) {
    for (const std::string& line : function.body) {
      if (sys::contains(line, "@" + variable)) return true;
    }
  }
  return false;
}

}  // namespace

std::string check_call(const std::string& instruction, const std::string& constraints,
                       const std::string& arguments, const std::string& location) {
  return fmt::format(
      "  call void asm sideeffect \"{};\", \"{}\"({}) inaccessiblememonly nounwind willreturn{}",
      instruction, constraints, arguments, location);
}

void insert_index_checks(Module& module) {
  for (Function& function : module.functions) straighten(module, function);
  // The back end leaves out what is in this section.
  for (std::string& line : module.variables) {
    const bool is_sanitizers =
        (sys::starts_with(line, "@.src") && !is_used(module, name_at(line, 0))) ||
        matches(line, {"@[0-9]* = private * { i16, i16, *", "@[0-9]* = private * { { ptr, i32, *"});
    if (is_sanitizers) line += ", section \"llvm.metadata\"";
  }
}

}  // namespace cpu_device::compiler
