#include "kernels.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <sstream>

#include "core/findings.hpp"
#include "launch.hpp"
#include "ptx/function.hpp"
#include "state/variables.hpp"

namespace cpu_device::detail {
namespace {

struct RegisteredKernel {
  ptx::Module* module;
  const char* symbol;
  Kernel* kernel;  // once it has been asked for
};
auto& kernels_by_stub = *new std::map<const void*, RegisteredKernel>;

// Runs `work`, which reads PTX outside any function.
template <typename Read>
decltype(auto) reading_ptx(Read work) {
  try {
    return work();
  } catch (const ptx::Unsupported& problem) {
    refuse_program(fmt::format("the CPU device does not support {}", problem.what));
  }
}

// cpu-nvcc begins a kernel with these:
//   .pragma "reference PARAMETER BYTES NAME LINE";
//   .pragma "registers LIKELY LEAST MOST";
void read_pragmas(std::string_view text, Kernel& kernel) {
  ptx::Tokens tokens(text);
  tokens.skip_past("{");
  for (; tokens.accept(".pragma"); tokens.expect(";")) {
    const std::string_view quoted = tokens.next();
    std::istringstream words(std::string(quoted.substr(1, quoted.size() - 2)));
    std::string kind;
    words >> kind;
    if (kind == "registers")
      words >> kernel.registers >> kernel.least_registers >> kernel.most_registers;
    if (kind != "reference") continue;
    Kernel::Reference& reference = kernel.references.emplace_back();
    std::string name;
    int line = 0;
    words >> reference.parameter >> reference.bytes >> name >> line;
    reference.description =
        fmt::format("the parameter '{}' of the kernel {} (line {})", name, kernel.name, line);
  }
}

// A kernel has the shared memory, and the needs, of all the functions that it calls.
Kernel describe_kernel(ptx::Symbol& symbol) {
  Kernel kernel;
  kernel.name = ptx::source_name(symbol.name);
  kernel.function = &ptx::decoded(symbol);
  const ptx::Signature& signature = kernel.function->signature;
  for (const auto [offset, bytes] : signature.parameters)
    kernel.parameters.push_back({offset, bytes});
  kernel.parameter_bytes = signature.parameter_bytes;
  kernel.local_bytes = signature.local_bytes;
  read_pragmas(symbol.text, kernel);
  kernel.bound_threads = signature.bound_threads;

  std::set<const void*> seen{&symbol};
  for (std::vector<ptx::Symbol*> open{&symbol}; !open.empty();) {
    const ptx::Function& function = ptx::decoded(*open.back());
    open.pop_back();
    kernel.uses.add(function.uses);
    kernel.needs_one_host_thread |= function.needs_one_host_thread;
    for (const Allocation* variable : function.signature.shared_variables) {
      if (seen.insert(variable).second) kernel.static_shared_bytes += variable->bytes;
    }
    for (ptx::Symbol* callee : function.callees) {
      if (seen.insert(callee).second) open.push_back(callee);
    }
  }
  const std::size_t room = properties().sharedMemPerBlock;
  kernel.dynamic_shared_limit = room - std::min(room, kernel.static_shared_bytes);
  return kernel;
}

}  // namespace

ptx::Module& add_module(const char* ptx_text) { return ptx::Module::add(ptx_text); }

void add_kernel(ptx::Module& module, const void* stub, const char* name) {
  kernels_by_stub[stub] = {&module, name, nullptr};
}

void add_variable(ptx::Module& module, const void* stand_in, std::size_t bytes, const char* name) {
  const auto address = reinterpret_cast<std::uintptr_t>(stand_in);
  const auto variable = [&module, name]() -> Allocation& {
    return reading_ptx([&]() -> Allocation& {
      ptx::Symbol* symbol = module.find(name);
      if (symbol != nullptr) return ptx::memory_of(*symbol);
      throw ptx::Unsupported{ptx::source_name(name) + ", which the device's code does not define"};
    });
  };
  add_stand_in({address, bytes, variable});
  // Host code may use a managed variable at any time, so it needs its first value now.
  if (!module.has_managed_variables()) return;
  ptx::Symbol* symbol = reading_ptx([&] { return module.find(name); });
  if (symbol == nullptr || symbol->stand_in != 0) return;
  symbol->stand_in = address;
  if (symbol->text.find("(.managed)") != std::string_view::npos) variable();
}

Kernel* find_kernel(const void* stub) {
  const auto found = kernels_by_stub.find(stub);
  if (found == kernels_by_stub.end()) return nullptr;
  RegisteredKernel& registered = found->second;
  if (registered.kernel != nullptr) return registered.kernel;
  ptx::Symbol* symbol = reading_ptx([&] { return registered.module->find(registered.symbol); });
  if (symbol != nullptr) registered.kernel = new Kernel(describe_kernel(*symbol));
  return registered.kernel;
}

}  // namespace cpu_device::detail
