// What the IR of OpenCL C needs, beside the edits that the CPU device's compiler makes.
#pragma once

#include "compiler/ir.hpp"

namespace ocl_checker {

using cpu_device::compiler::Module;

// The back end would drop a load whose value does not matter, but its address must still be valid.
void keep_loads(Module& module);

// PTX has no function with a variable number of arguments.
void expand_printf(Module& module);

// Makes each kernel begin with leave_if_outside(), of built_ins/work_items.hpp.
void guard_kernels(Module& module);

// Adds the functions of `library`, to be inlined. They have no lines, and so take their callers'.
void link_library(Module& module, const Module& library);

}  // namespace ocl_checker
