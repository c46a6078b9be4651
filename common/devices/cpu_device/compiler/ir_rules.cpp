#include "ir_rules.hpp"

#include <fmt/core.h>

#include "rewording.hpp"

namespace cpu_device::compiler {
namespace {

// clang copies a host's constant to the device when device code mentions it.
bool is_host_constant(const Module& module, const std::string& name) {
  if (module.has_qualifiers(name) || starts_with_one_of(name, "_ZZ _ZT _ZGR")) return false;
  const std::string line = module.variable(name);
  return sys::contains(line, " addrspace(4) ") && !sys::contains(line, " = private ") &&
         !sys::contains(line, " = external ");
}

// nvcc allows the value of a scalar or a struct, and nothing that needs the variable's address.
bool needs_address(const Module& module, const std::string& name, std::string_view operation) {
  const bool is_array = matches(module.variable(name), {"* constant [[]*", "* global [[]*"});
  const bool is_read = sys::starts_with(operation, "load ") ||
                       sys::starts_with(operation, "phi ") ||
                       sys::starts_with(operation, "select ") ||
                       sys::starts_with(operation, "call void @llvm.memcpy");
  return is_array || !is_read;
}

// The variable that `name` is a copy of, if it is an array's outside any function.
std::string copied_table(const Module& module, const std::string& name) {
  const bool is_copy = sys::ends_with(name, ".const") && !sys::starts_with(name, "_ZZ") &&
                       matches(module.variable(name), {"* constant [[]*", "* constant <{*"});
  return is_copy ? name.substr(0, name.rfind('.')) : "";
}

// The operand that an instruction writes through, or nothing.
std::string written_address(std::string_view operation) {
  if (sys::starts_with(operation, "store ")) return operands_in(operation).at(1);
  if (!sys::starts_with(operation, "call void @llvm.mem")) return "";
  return operands_in(operation.substr(operation.find('(') + 1))[0];
}

void check_instructions(const Module& module, const Function& function, Diagnostics& found) {
  std::map<std::string, std::string> points_into;  // a __constant__ variable, by address
  const auto constant_behind = [&](const std::string& address) -> std::string {
    for (const std::string& name : names_in(address)) {
      if (module.has(name, "__constant__")) return name;
    }
    const auto known = points_into.find(address.substr(address.rfind(' ') + 1));
    return known == points_into.end() ? "" : known->second;
  };
  for (const std::string& line : function.body) {
    const std::string_view operation = operation_of(line);
    const auto place = [&] {
      const Place own = module.place_of(line);
      return own.line > 0 ? own : function.place;
    };
    for (const std::string& name : names_in(operation)) {
      if (is_host_constant(module, name) && needs_address(module, name, operation))
        found.push_back(host_variable(place(), demangled(name)));
      if (sys::starts_with(name, "llvm.stacksave")) found.push_back(variable_length_array(place()));
      if (sys::starts_with(name, "cpu_device.promoting.")) {
        found.push_back(
            {place(),
             fmt::format("device code has '{}' only for float and for double",
                         name.substr(name.rfind('.') + 1)),
             "Its arguments must be all float or all double: write (float)n, or 2.0f for 2."});
      }
      if (sys::starts_with(name, "_ZGVZ")) {
        found.push_back({place(), "a static variable in device code must start with a constant",
                         "Remove `static`, or assign the value in a statement of its own."});
      }
      if (sys::contains(module.variable(name), " thread_local "))
        found.push_back({place(), "device code cannot have thread_local variables",
                         "Each thread has its own copy of an ordinary local variable."});
      if (name == "__dynamic_cast" || sys::starts_with(name, "_ZTI"))
        found.push_back({place(), "device code cannot use dynamic_cast or typeid"});
    }
    if (sys::starts_with(operation, "alloca ") && matches(line, {"*, i64 %*"}) &&
        !sys::contains(line, "%vla")) {
      found.push_back(unsupported(place(), "alloca"));
    }
    if (matches(line, {"* = [su]div i128 *", "* = [su]rem i128 *"}))
      found.push_back(unsupported(place(), "the division of 128-bit integers"));
    if (sys::starts_with(operation, "getelementptr ")) {
      const std::string name = constant_behind(operands_in(operation).at(1));
      if (!name.empty()) points_into[result_of(line)] = name;
    }
    if (const std::string name = constant_behind(written_address(operation)); !name.empty()) {
      found.push_back(
          {place(),
           fmt::format("device code writes to '{}', which is __constant__", demangled(name)),
           "Kernels can only read constant memory. Set it from the host with "
           "cudaMemcpyToSymbol, or make it __device__."});
    }
  }
}

// The start of the mangled names of everything that is declared inside a function.
std::string prefix_of_locals(const std::string& function) {
  const std::string encoding = sys::starts_with(function, "_Z")
                                   ? function.substr(2)
                                   : std::to_string(function.size()) + function;
  return "_ZZ" + encoding + "E";
}

// Constructors and destructors have several names, and locals are named after the first.
std::string with_one_constructor(const std::string& name) {
  return sys::replace_all(sys::replace_all(sys::replace_all(name, "C2E", "C1E"), "C2I", "C1I"),
                          "D2E", "D1E");
}

// To clang a lambda belongs to both sides. To nvcc it belongs to the side that it is written on.
// A function that is not in the module is the host's.
void check_local_function(const Module& module, const Function& function, const Options& options,
                          Diagnostics& found) {
  const bool is_lambda = matches(function.name, {"*Ul*E*_cl[EI]*", "*$_[0-9]*cl[EI]*"}) &&
                         sys::contains(demangled(function.name), "operator()");
  if (is_lambda && module.has(function.name, "__device__")) return;
  const bool is_local = sys::starts_with(function.name, "_ZZ");
  if (!is_lambda && !(is_local && module.has(function.name, "__device__"))) return;
  if (!is_local && (options.relaxed_constexpr || !matches(function.name, {"_ZNK[0-9]*"}) ||
                    !matches(function.name, {"*MUl*", "*$_*"}))) {
    return;
  }
  const std::string name = with_one_constructor(function.name);
  for (const Function& other : module.functions) {
    if (sys::starts_with(name, with_one_constructor(prefix_of_locals(other.name)))) return;
  }
  if (!is_lambda) {
    found.push_back({function.place, "a kernel uses a type that is defined inside a host function",
                     "Define the type outside the function."});
    return;
  }
  found.push_back({function.place,
                   "device code calls this lambda, which belongs to the host [host-call]",
                   "Write __device__ after its brackets, as in [=] __device__ (int x) { ... }."});
}

void check_parameters(const Function& kernel, Diagnostics& found) {
  const std::string parameters = kernel.header.substr(kernel.header.find('('));
  if (matches(parameters, {"*...)*", "*byval(%\"class.std::initializer_list*"})) {
    found.push_back({kernel.place, "a kernel cannot take a list of any length",
                     "Pass a pointer to device memory, and the number of elements."});
  }
  const std::string text = signature(kernel.name);
  int depth = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text[at] == '(' || text[at] == '<') depth += text[at] == '(' ? 1 : 2;
    if (text[at] == ')' || text[at] == '>') depth -= text[at] == ')' ? 1 : 2;
    if (depth == 1 && is_one_of(text.substr(at, 3), "&&, &&)")) {
      found.push_back({kernel.place, "a kernel cannot take an rvalue reference",
                       "Remove the &&, so that the kernel gets a copy."});
    }
  }
}

// `type` starts with one of LLVM's, such as [2 x [0 x i32]].
bool is_empty_array(std::string_view type) {
  while (sys::starts_with(type, "[") && !sys::starts_with(type, "[0 x "))
    type.remove_prefix(type.find(" x ") + 3);
  return sys::starts_with(type, "[");
}

Diagnostic empty_array(const Place& place, const std::string& name) {
  return {place, fmt::format("the array '{}' has the size 0, which device code cannot have", name),
          "Give it at least one element."};
}

void check_local_arrays(const Function& function, Diagnostics& found) {
  for (const std::string& line : function.body) {
    const std::string_view operation = operation_of(line);
    if (sys::starts_with(operation, "alloca ") && is_empty_array(operation.substr(7)))
      found.push_back(empty_array(function.place, result_of(line).substr(1)));
  }
}

void check_arrays(const Module& module, Diagnostics& found) {
  for (const std::string& line : module.variables) {
    const std::string name = name_at(line, 0);
    const Place place = module.place_of_qualifier(name);
    if (!place.is_users() || sys::contains(line, " = external ")) continue;
    for (const std::string_view kind : {" global ", " constant "}) {
      const std::size_t at = line.find(kind);
      if (at != std::string::npos && is_empty_array(line.substr(at + kind.size())))
        found.push_back(empty_array(place, demangled(name)));
    }
  }
}

}  // namespace

bool has_copied_tables(const Module& module) {
  return std::any_of(module.variables.begin(), module.variables.end(),
                     [&](const std::string& line) {
                       const std::string table = copied_table(module, name_at(line, 0));
                       return !table.empty() && !module.has_qualifiers(table);
                     });
}

Diagnostics check_tables(const Module& module, const Module& with_all_constants) {
  Diagnostics found;
  for (const Function& function : module.functions) {
    if (is_system_file(function.place.file)) continue;
    for (const std::string& line : function.body) {
      for (const std::string& name : names_in(line)) {
        const std::string table = copied_table(module, name);
        if (!table.empty() && !with_all_constants.has_qualifiers(table))
          found.push_back(host_variable(module.place_of(line), demangled(table)));
      }
    }
  }
  return found;
}

Diagnostics check_ir(const Module& module, const Options& options) {
  Diagnostics found;
  for (const Function& function : module.functions) {
    if (is_system_file(function.place.file)) continue;
    check_instructions(module, function, found);
    check_local_function(module, function, options, found);
    if (module.has(function.name, "__global__")) check_parameters(function, found);
    check_local_arrays(function, found);
  }
  check_arrays(module, found);
  return found;
}

Diagnostics check_overloads(const Module& module, const std::set<std::string>& host_symbols) {
  Diagnostics found;
  for (const Function& function : module.functions) {
    const std::string& name = function.name;
    // A macro may stand for __device__ on one side only.
    if (host_symbols.count(name) > 0 && module.has(name, "__device__") &&
        !module.has(name, "__host__") && function.place.is_users() &&
        sys::contains(source_line(function.place), "__device__")) {
      found.push_back(
          {function.place,
           fmt::format("'{}' is defined twice, for the device and for the host", demangled(name)),
           "nvcc does not overload on __device__. Write one __host__ __device__ function, with "
           "#ifdef __CUDA_ARCH__ where the two differ, or give them different names."});
    }
  }
  return found;
}

}  // namespace cpu_device::compiler
