#include "opencl_edits.hpp"

#include <fmt/core.h>

#include "vector_lanes.hpp"

namespace ocl_checker {
namespace {

using namespace cpu_device::compiler;

// Empty assembly that takes `operand`, which has its type.
void keep_value(const std::string& operand, Words& body) {
  const std::string name = fmt::format("%kept.{}", body.size());
  if (operand[0] == '<') {
    const VectorType type(operand);
    for (int i = 0; i < type.lanes; ++i) {
      body.push_back(fmt::format("  {}.{} = extractelement {}, i32 {}", name, i, operand, i));
      keep_value(fmt::format("{} {}.{}", type.lane, name, i), body);
    }
    return;
  }
  if (sys::starts_with(operand, "i8 ")) {
    body.push_back(fmt::format("  {} = zext {} to i16", name, operand));
    return keep_value("i16 " + name, body);
  }
  constexpr std::pair<const char*, char> registers[] = {
      {"i16 ", 'h'}, {"i32 ", 'r'}, {"i64 ", 'l'}, {"float ", 'f'}, {"double ", 'd'}};
  for (const auto& [type, letter] : registers) {
    if (sys::starts_with(operand, type))
      body.push_back(fmt::format(R"(  call void asm sideeffect "", "{}"({}))", letter, operand));
  }
}

// `operand` is one argument of printf, with its type.
void print_values(const std::string& operand, const std::string& location, Words& body) {
  const std::string name = fmt::format("%printed.{}", body.size());
  if (operand[0] == '<') {
    const VectorType type(operand);
    for (int i = 0; i < type.lanes; ++i) {
      body.push_back(fmt::format("  {}.{} = extractelement {}, i32 {}", name, i, operand, i));
      print_values(fmt::format("{} {}.{}", type.lane, name, i), location, body);
    }
    return;
  }
  if (sys::starts_with(operand, "float ")) {
    body.push_back(fmt::format("  {} = fpext {} to double", name, operand));
    return print_values("double " + name, location, body);
  }
  const char* conversion = sys::starts_with(operand, "ptr ")         ? "ptrtoint"
                           : matches(operand, {"double *", "i64 *"}) ? "bitcast"
                                                                     : "sext";
  body.push_back(fmt::format("  {} = {} {} to i64", name, conversion, operand));
  body.push_back(fmt::format("  call void @_Z11print_valuem(i64 {}){}", name, location));
}

void declare(Module& module, const std::string& declaration) {
  module.rest.insert(module.rest.begin(), "declare " + declaration);
}

void drop_declaration(Module& module, const std::string& name) {
  const auto declares_it = [&](const std::string& line) {
    return sys::starts_with(line, "declare ") && name_at(line, line.find('@')) == name;
  };
  Words& lines = module.rest;
  lines.erase(std::remove_if(lines.begin(), lines.end(), declares_it), lines.end());
}

// The library's attributes and metadata have numbers that mean something else in the program.
std::string without_references(const std::string& line) {
  const std::size_t after_assembly = line.rfind('"') + 1;
  return line.substr(0,
                     std::min(line.find(", !", after_assembly), line.find(" #", after_assembly)));
}

}  // namespace

void keep_loads(Module& module) {
  for (Function& function : module.functions) {
    const Words& old = function.body;
    Words body;
    for (auto line = old.begin(); line != old.end(); ++line) {
      body.push_back(*line);
      if (!matches(*line, {"  %* = load *, ptr addrspace([134]) *"})) continue;
      // A load that no line mentions is not the source's, as in `pixel->xyzw = 0`.
      const std::string value = " " + result_of(*line);
      const auto uses_it = [&](const std::string& later) {
        return matches(later + ",", {("*" + value + "[ ,)]*").c_str()});
      };
      if (std::any_of(line + 1, old.end(), uses_it))
        keep_value(sys::between(*line, " = load ", ",") + value, body);
    }
    function.body = std::move(body);
  }
}

void expand_printf(Module& module) {
  constexpr std::string_view callee = " @printf(";
  bool prints = false;
  for (Function& function : module.functions) {
    Words body;
    for (const std::string& line : function.body) {
      const std::size_t at = line.find(callee);
      if (at == std::string::npos) {
        body.push_back(line);
        continue;
      }
      prints = true;
      const Words operands =
          operands_in(sys::replace_all(line.substr(at + callee.size()), " noundef", ""));
      for (std::size_t i = 1; i < operands.size(); ++i)
        print_values(operands[i], location_of(line), body);
      body.push_back(fmt::format("  {} = call i32 @_Z5printPU3AS4Kc({}){}", result_of(line),
                                 operands[0], location_of(line)));
    }
    function.body = std::move(body);
  }
  if (!prints) return;
  drop_declaration(module, "printf");
  declare(module, "void @_Z11print_valuem(i64)");
  declare(module, "i32 @_Z5printPU3AS4Kc(ptr addrspace(4))");
}

void guard_kernels(Module& module) {
  for (Function& function : module.functions) {
    if (module.has(function.name, "__global__"))
      function.body.insert(function.body.begin() + 1, "  call void @_Z16leave_if_outsidev()");
  }
  declare(module, "void @_Z16leave_if_outsidev()");
}

void link_library(Module& module, const Module& library) {
  for (const std::string& line : library.types) {
    if (line[0] == '%') module.types.push_back(line);
  }
  for (const std::string& line : library.rest) {
    if (!sys::starts_with(line, "declare ")) continue;
    drop_declaration(module, name_at(line, line.find('@')));
    module.rest.insert(module.rest.begin(), without_references(line));
  }
  for (Function function : library.functions) {
    drop_declaration(module, function.name);
    std::string signature = function.header.substr(0, function.header.rfind(')') + 1);
    for (const char* word : {"define ", "dso_local ", "linkonce_odr ", "internal "})
      signature = sys::replace_all(signature, word, "");
    function.header = fmt::format("define internal {} alwaysinline {{", signature);
    for (std::string& line : function.body) line = without_references(line);
    module.functions.push_back(std::move(function));
  }
}

}  // namespace ocl_checker
