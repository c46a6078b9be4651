// What nvcc refuses and clang's front end lets through.
#pragma once

#include "ir.hpp"
#include "options.hpp"

namespace cpu_device::compiler {

Diagnostics check_ir(const Module& module, const Options& options);

// clang indexes a copy of a constexpr array, which does not say where the array is. So if this is
// true, check_tables needs a module that has all constants, used or not.
bool has_copied_tables(const Module& module);
Diagnostics check_tables(const Module& module, const Module& with_all_constants);

// clang lets a host function and a device function have the same name and parameters.
Diagnostics check_overloads(const Module& module, const std::set<std::string>& host_symbols);

}  // namespace cpu_device::compiler
