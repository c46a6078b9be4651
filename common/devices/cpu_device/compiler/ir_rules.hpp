// What nvcc refuses and clang's front end lets through.
#pragma once

#include "ir.hpp"
#include "options.hpp"

namespace cpu_device::compiler {

Diagnostics check_ir(const Module& module, const Options& options);

// clang lets a host function and a device function have the same name and parameters.
Diagnostics check_overloads(const Module& module, const std::set<std::string>& host_symbols);

}  // namespace cpu_device::compiler
