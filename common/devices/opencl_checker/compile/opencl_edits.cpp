#include "opencl_edits.hpp"

#include <fmt/core.h>

#include <cstdlib>
#include <optional>

namespace ocl_checker {
namespace {

using namespace cpu_device::compiler;

// For `TYPE VALUE`, where the value has no space in it.
std::string last_word(const std::string& operand) { return operand.substr(operand.rfind(' ') + 1); }

bool is_constant_lane(const std::string& operand) { return matches(operand, {"i[36][24] [0-9]*"}); }

struct VectorType {
  explicit VectorType(const std::string& text)  // which starts with <4 x i8>
      : lanes(std::atoi(&text.at(1))), lane(sys::between(text, " x ", ">")) {}

  std::string name() const { return fmt::format("<{} x {}>", lanes, lane); }

  int lanes;
  std::string lane;
};

//   %old = load <4 x i8>, ptr addrspace(1) %pixel, align 4
struct VectorLoad {
  std::string result;
  VectorType type;
  std::string pointer;  // with its type
  std::string location;

  // The result has to stay defined, because the IR's values are numbered without gaps.
  std::string without_access() const {
    return fmt::format("  {} = freeze {} zeroinitializer", result, type.name());
  }

  // Defines %NAME, and returns it as an operand.
  std::string address_of_lane(const std::string& index, const std::string& name,
                              Words& body) const {
    body.push_back(fmt::format("  %{} = getelementptr {}, {}, {}{}", name, type.lane, pointer,
                               index, location));
    return fmt::format("{} %{}", pointer.substr(0, pointer.find(')') + 1), name);
  }
};

std::optional<VectorLoad> vector_load_in(const std::string& line) {
  if (!matches(line, {"  %* = load <* x *>, ptr addrspace([13]) *"})) return std::nullopt;
  const Words operands = operands_in(operation_of(line).substr(5));
  return VectorLoad{result_of(line), VectorType(operands[0]), operands.at(1), location_of(line)};
}

// The lanes in which the result of `line` differs from what was loaded, as operands. None if it is
// not what clang writes for an assignment to some lanes.
//   %new = insertelement <4 x i8> %old, i8 %x, i64 0
//   %new = shufflevector <4 x i8> %old, <4 x i8> %yz, <4 x i32> <i32 0, i32 4, i32 5, i32 3>
Words assigned_lanes(const VectorLoad& load, const std::string& line) {
  const Words operands = operands_in(operation_of(line));
  if (operands.size() < 3) return {};
  const bool takes_old = last_word(operands[0]) == load.result;
  if (sys::starts_with(operands[0], "insertelement ") && takes_old) return {operands[2]};
  if (!sys::starts_with(operands[0], "shufflevector ")) return {};
  const Words mask = sys::split(sys::between(operands[2], "> <", ">"), ',');
  Words lanes;
  for (int i = 0; i < static_cast<int>(mask.size()); ++i) {
    const int from = std::atoi(last_word(mask[i]).c_str());
    if (takes_old && from < load.type.lanes && from != i) return {};
    if (!takes_old || from != i) lanes.push_back(fmt::format("i32 {}", i));
  }
  return lanes;
}

// Each of these two returns how many lines from the load on it has replaced.

std::size_t store_lanes(const VectorLoad& load, const Words& old, std::size_t at, Words& body) {
  // A shufflevector may first widen the new lanes.
  const bool widens = matches(old.at(at + 1), {"* = shufflevector *"}) &&
                      !sys::contains(old[at + 1], load.result + ",") &&
                      matches(old.at(at + 2), {"* = shufflevector *"});
  const std::size_t change = at + (widens ? 2 : 1);
  const std::string changed = load.type.name() + " " + result_of(old[change]);
  const Words lanes = assigned_lanes(load, old[change]);
  if (lanes.empty() || !sys::starts_with(old.at(change + 1),
                                         fmt::format("  store {}, {},", changed, load.pointer))) {
    return 0;
  }
  body.push_back(load.without_access());
  body.insert(body.end(), &old[at + 1], &old[change + 1]);
  for (const std::string& index : lanes) {
    const std::string name = fmt::format("lane.{}", body.size());
    const std::string address = load.address_of_lane(index, name + ".at", body);
    body.push_back(fmt::format("  %{} = extractelement {}, {}", name, changed, index));
    body.push_back(
        fmt::format("  store {} %{}, {}{}", load.type.lane, name, address, load.location));
  }
  return change + 2 - at;
}

//   %x = extractelement <4 x i8> %old, i64 0
std::size_t load_lane(const VectorLoad& load, const std::string& next, Words& body) {
  const Words operands = operands_in(operation_of(next));
  if (operands[0] != fmt::format("extractelement {} {}", load.type.name(), load.result) ||
      !is_constant_lane(operands.at(1))) {
    return 0;
  }
  body.push_back(load.without_access());
  const std::string address =
      load.address_of_lane(operands[1], fmt::format("lane.{}.at", body.size()), body);
  body.push_back(
      fmt::format("  {} = load {}, {}{}", result_of(next), load.type.lane, address, load.location));
  return 2;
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
std::string without_references(std::string line) {
  const std::size_t after_assembly = line.rfind('"') + 1;
  return line.substr(0,
                     std::min(line.find(", !", after_assembly), line.find(" #", after_assembly)));
}

}  // namespace

void access_lanes_alone(Module& module) {
  for (Function& function : module.functions) {
    const Words& old = function.body;
    Words body;
    for (std::size_t at = 0, replaced = 0; at < old.size();
         at += std::max<std::size_t>(replaced, 1)) {
      const std::optional<VectorLoad> load = vector_load_in(old[at]);
      replaced = load ? store_lanes(*load, old, at, body) : 0;
      if (load && replaced == 0) replaced = load_lane(*load, old.at(at + 1), body);
      if (replaced == 0) body.push_back(old[at]);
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
