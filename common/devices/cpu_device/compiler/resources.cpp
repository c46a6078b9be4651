#include "resources.hpp"

#include <fmt/core.h>

#include <utility>

#include "register_pressure.hpp"

// The numbers in this file were fitted to what `nvcc -arch=sm_86 -Xptxas -v` prints.
namespace cpu_device::compiler {
namespace {

constexpr int most_registers = 255;
constexpr int registers_of_a_block = 64 << 10;
// With no more values than this, a kernel fits in a block of any size.
constexpr int harmless_pressure = 40;
constexpr int modest_unrolling = 150;
constexpr int eager_unrolling = 4000;

int likely_registers(const RegisterPressure& pressure) {
  const int values =
      pressure.reordered + std::min(pressure.as_written - pressure.reordered, 32) / 2;
  return std::min({values * 3 / 2 + 4, values + 12, most_registers});
}

// nvcc keeps to such a limit by putting values into memory. 0 if there is none.
int register_limit(const PtxFunction& kernel, const Module& module, const Options& options) {
  if (kernel.bound_threads != 0)
    return registers_of_a_block / kernel.bound_threads / kernel.bound_blocks / 8 * 8;
  return module.has(kernel.name, "__maxnreg__") ? most_registers : options.most_registers;
}

// nvcc may put a few values into memory even without a limit, and may unroll a loop into twice the
// registers that it needs.
std::string describe_registers(const RegisterPressure& pressure, int limit) {
  const int likely = likely_registers(pressure);
  if (limit != 0) return fmt::format("{} 0 0", std::min(likely, limit));
  return fmt::format("{} {} {}", likely,
                     std::min(pressure.unavoidable - pressure.unavoidable / 16, most_registers),
                     std::min(likely * 4 / 3, most_registers));
}

// The address to return to, the registers that the callee would overwrite, and local arrays.
int stack_frame_bytes(const PtxFunction& function) {
  return (12 + 4 * measure_pressure(function).across_calls + function.local_bytes + 7) / 8 * 8;
}

bool calls_own_code(const PtxInstruction& instruction) {
  return instruction.is("call") &&
         !matches(instruction.operands, {"*vprintf,*", "*__assertfail,*", "* malloc,*", "free,*"});
}

// A kernel's own arrays take stack too, unless they are so small that nvcc may keep them in
// registers.
bool needs_stack(const PtxFunction& function) {
  return (!function.is_kernel || function.local_bytes > 4 * most_registers) &&
         std::any_of(function.code.begin(), function.code.end(), calls_own_code);
}

// What tells a call from others, also after inlining. The instances of a template share a position.
//   call.uni (retval0), _Z3mixi, (param0);
std::string identity_of(const PtxInstruction& call, const PtxFunction& caller) {
  const Words parts = operands_in(call.operands);
  const std::string& callee = parts.at(sys::starts_with(parts[0], "(") ? 1 : 0);
  return fmt::format("{} {} {}", caller.name, call.position, callee[0] == '%' ? "" : callee);
}

// An optimiser turns some recursion into loops, and the calls that it removes take no stack.
std::map<std::string, int> stack_bytes_by_call(const std::vector<PtxFunction>& optimised) {
  std::map<std::string, int> found;
  for (const PtxFunction& function : optimised) {
    if (!needs_stack(function)) continue;
    const int bytes = stack_frame_bytes(function);
    for (const PtxInstruction& instruction : function.code) {
      if (!calls_own_code(instruction)) continue;
      int& known = found.emplace(identity_of(instruction, function), bytes).first->second;
      known = std::min(known, bytes);
    }
  }
  return found;
}

// nvcc is sure to unroll as far only if the loops have short bodies with no loops in them. Its
// maths functions are long.
bool is_unrolled_like_nvcc(const PtxFunction& kernel) {
  constexpr std::size_t most_instructions = 2400;
  constexpr int most_loops = 8;
  int loops = 0;
  for (std::size_t at = 0; at < kernel.code.size(); ++at) {
    const PtxInstruction& instruction = kernel.code[at];
    if (instruction.is("builtin") || instruction.is("call")) return false;
    if (instruction.target >= 0 && instruction.target <= static_cast<int>(at)) ++loops;
  }
  return kernel.code.size() <= most_instructions && loops <= most_loops;
}

}  // namespace

std::string with_resource_estimates(const std::string& ptx, const Module& module,
                                    const Options& options, const Optimiser& optimised) {
  Words lines = sys::split(ptx, '\n');
  const std::vector<PtxFunction> functions = read_ptx_functions(lines);
  std::map<std::string, RegisterPressure> pressures;
  const auto may_be_hungry = [&](const PtxFunction& function) {
    return function.is_kernel && register_limit(function, module, options) == 0 &&
           pressures[function.name].as_written + function.local_bytes / 4 > harmless_pressure;
  };
  const auto measure = [&](const std::vector<PtxFunction>& all) {
    for (const PtxFunction& function : all) {
      if (function.is_kernel) pressures[function.name] = measure_pressure(function);
    }
  };
  measure(functions);

  std::vector<PtxFunction> modest;
  if (std::any_of(functions.begin(), functions.end(), may_be_hungry) ||
      std::any_of(functions.begin(), functions.end(), needs_stack)) {
    modest = read_ptx_functions(sys::split(optimised(modest_unrolling), '\n'));
    measure(modest);
  }
  const auto stack_by_call = stack_bytes_by_call(modest);

  // To get an array into registers, nvcc unrolls far longer loops than clang would.
  std::set<std::string> with_arrays;
  for (const PtxFunction& function : modest) {
    if (function.local_bytes > 0 && may_be_hungry(function)) with_arrays.insert(function.name);
  }
  for (const PtxFunction& kernel : read_ptx_functions(
           sys::split(with_arrays.empty() ? "" : optimised(eager_unrolling), '\n'))) {
    if (with_arrays.count(kernel.name) == 0) continue;
    RegisterPressure& pressure = pressures[kernel.name];
    const int unavoidable = std::exchange(pressure, measure_pressure(kernel)).unavoidable;
    if (!is_unrolled_like_nvcc(kernel)) pressure.unavoidable = unavoidable;
  }

  for (const PtxFunction& function : functions) {
    if (function.is_kernel) {
      lines[function.opening_line] += fmt::format(
          "\n\t.pragma \"registers {}\";",
          describe_registers(pressures[function.name], register_limit(function, module, options)));
    }
    for (const PtxInstruction& instruction : function.code) {
      if (!calls_own_code(instruction)) continue;
      const auto stack = stack_by_call.find(identity_of(instruction, function));
      if (stack == stack_by_call.end()) continue;
      std::string& line = lines[instruction.line];
      line.insert(line.find("call") + 4, fmt::format(".stack{}", stack->second));
    }
  }
  return sys::join(lines, "\n") + "\n";
}

std::set<std::string> recursive_functions(const Module& module) {
  std::map<std::string, Words> callees;
  for (const Function& function : module.functions) {
    if (!function.place.is_users()) continue;
    for (const std::string& line : function.body) {
      if (sys::contains(line, " call ")) callees[function.name] += names_in(line);
    }
  }
  std::set<std::string> recursive;
  for (const auto& [name, first_callees] : callees) {
    std::set<std::string> reached;
    for (Words open = first_callees; !open.empty();) {
      const auto next = callees.find(open.back());
      open.pop_back();
      if (next != callees.end() && reached.insert(next->first).second) open += next->second;
    }
    if (reached.count(name) > 0) recursive.insert(name);
  }
  return recursive;
}

}  // namespace cpu_device::compiler
