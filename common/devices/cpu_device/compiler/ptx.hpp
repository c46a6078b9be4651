// What only the finished PTX shows: sizes, and what is left after inlining.
#pragma once

#include "ir.hpp"
#include "options.hpp"

namespace cpu_device::compiler {

// A GPU's limits, undefined functions, and instructions that the interpreter lacks.
Diagnostics check_ptx(const std::string& ptx, const Module& module, const Options& options);

// Marks the __managed__ variables and the kernels' references, and drops comments and empty lines.
std::string finished_ptx(const std::string& ptx, const Module& module);

}  // namespace cpu_device::compiler
