// Runs a kernel over its grid.
#pragma once

#include <vector>

#include "checks/running.hpp"
#include "state/timeline.hpp"

namespace cpu_device::detail {

struct SourceLine;
namespace ptx {
struct Function;
}

// A kernel of the program. It exists until the program ends.
struct Kernel {
  struct Parameter {
    std::size_t offset;
    std::size_t bytes;
  };

  struct Reference {
    std::size_t parameter;
    std::size_t bytes;  // of what it refers to
    std::string description;
  };

  std::string name;  // as in the source, without namespaces, template arguments and parameters
  std::vector<Parameter> parameters;
  std::vector<Reference> references;
  std::size_t parameter_bytes = 0;
  std::size_t static_shared_bytes = 0;
  std::size_t local_bytes = 0;
  int registers = 0;        // of each thread; an estimate
  int least_registers = 0;  // what it is certain to need, and may need, unless it has a limit
  int most_registers = 0;
  int bound_threads = 0;                 // by __launch_bounds__, or 0
  std::size_t dynamic_shared_limit = 0;  // what 48 KiB leave, until cudaFuncSetAttribute sets it
  const ptx::Function* function = nullptr;
  Synchronization uses;
  bool needs_one_host_thread = false;
};

// `stub` is the address that a kernel's name has in host code. Null if it is not a kernel's.
Kernel* find_kernel(const void* stub);

struct KernelLaunch {
  const Kernel* kernel;
  dim3 grid;
  dim3 block;
  std::size_t shared_bytes;
  std::vector<std::byte> arguments;  // laid out as kernel->parameters says
  bool is_cooperative = false;       // all blocks are resident at once
  // Asked as each barrier opens, if it is set. In OpenCL, threads can meet and order nothing.
  std::function<bool(unsigned number, const SourceLine& line)> barrier_orders{};
};

// The shape must be valid. Raises the kernel's fault, if any, and returns the work to submit.
Work run_kernel(const KernelLaunch& launch);

}  // namespace cpu_device::detail
