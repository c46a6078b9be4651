#include "built_in_variables.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

namespace cpu_device::compiler {
namespace {

struct BuiltIn {
  std::string name;
  std::string special_register;  // none for warpSize
};

std::string reader_of(const BuiltIn& variable, char axis) {
  return fmt::format("@llvm.nvvm.read.ptx.sreg.{}.{}()", variable.special_register, axis);
}

Words making_of_copy(const BuiltIn& variable, const std::string& copy) {
  Words lines{fmt::format("  {} = alloca [3 x i32], align 4", copy)};
  if (variable.special_register.empty()) return lines + Words{"  store i32 32, ptr " + copy};
  for (const char axis : {'x', 'y', 'z'}) {
    lines += Words{fmt::format("  {}.{} = call i32 {}", copy, axis, reader_of(variable, axis)),
                   fmt::format("  {0}.to.{1} = getelementptr inbounds i32, ptr {0}, i32 {2}", copy,
                               axis, axis - 'x'),
                   fmt::format("  store i32 {0}.{1}, ptr {0}.to.{1}", copy, axis)};
  }
  return lines;
}

// A local's address is no constant. So a member's address, which is written in place as
//   getelementptr inbounds (%struct.uint3, ptr HERE, i32 0, i32 1)
// becomes an instruction of the prologue. Returns where its name is now, or npos if it is not one.
std::size_t hoist_member_address(std::string& line, std::size_t here, Words& prologue) {
  const std::size_t start = line.rfind("getelementptr ", here);
  if (start == std::string::npos) return start;
  const std::size_t open = line.find_first_not_of("abcdefghijklmnopqrstuvwxyz ", start);
  const std::size_t close = line.find(')', open);
  if (line[open] != '(' || close < here) return std::string::npos;
  const std::string member = fmt::format("%member.of.built.in.{}", prologue.size());
  prologue.push_back(fmt::format("  {} = {}{}", member, line.substr(start, open - start),
                                 line.substr(open + 1, close - open - 1)));
  line.replace(start, close + 1 - start, member);
  return start;
}

void use_copy(Function& function, const BuiltIn& variable, const std::string& address,
              Words& prologue) {
  const std::string copy = "%built.in." + variable.name;
  bool has_copy = false;
  for (std::string& line : function.body) {
    for (std::size_t at = 0; (at = line.find(address)) != std::string::npos;) {
      if (!std::exchange(has_copy, true)) prologue += making_of_copy(variable, copy);
      line.replace(at, address.size(), copy);
      while (at != std::string::npos) at = hoist_member_address(line, at, prologue);
    }
  }
}

void declare_readers(Module& module, const BuiltIn& variable) {
  for (const char axis : {'x', 'y', 'z'}) {
    const std::string reader = reader_of(variable, axis);
    const auto declares_it = [&](const std::string& line) { return sys::contains(line, reader); };
    if (std::none_of(module.rest.begin(), module.rest.end(), declares_it))
      module.rest.insert(module.rest.begin(), "declare i32 " + reader);
  }
}

}  // namespace

void define_built_in_variables(Module& module) {
  const BuiltIn built_ins[] = {{"threadIdx", "tid"},
                               {"blockIdx", "ctaid"},
                               {"blockDim", "ntid"},
                               {"gridDim", "nctaid"},
                               {"warpSize", ""}};
  std::vector<Words> prologues(module.functions.size());
  for (const BuiltIn& variable : built_ins) {
    for (std::string& line : module.variables) {
      if (!sys::starts_with(line, "@" + variable.name + " = external ")) continue;
      const std::string address = fmt::format("addrspacecast (ptr addrspace({}) @{} to ptr)",
                                              sys::between(line, "addrspace(", ")"), variable.name);
      for (std::size_t i = 0; i < prologues.size(); ++i)
        use_copy(module.functions[i], variable, address, prologues[i]);
      // With relocatable code, clang lists the variables that it wants the linker to keep.
      for (std::string& list : module.variables) {
        if (sys::starts_with(list, "@__clang_gpu_used_external "))
          list = sys::replace_all(list, address, "null");
      }
      if (!variable.special_register.empty()) declare_readers(module, variable);
      line.clear();
    }
  }
  for (std::size_t i = 0; i < prologues.size(); ++i) {
    Words& body = module.functions[i].body;  // begins with the label of its entry
    body.insert(body.begin() + 1, prologues[i].begin(), prologues[i].end());
  }
}

}  // namespace cpu_device::compiler
