// Makes the back end's PTX follow the source, access by access, and compute what nvcc's does.
#pragma once

#include "ir.hpp"
#include "options.hpp"

namespace cpu_device::compiler {

void prepare_for_back_end(Module& module, const Options& options);

// With -fgpu-rdc, clang adds a hash to the names of a file's own kernels and variables. The host
// side registers them without it.
std::string without_hashed_names(const std::string& ir);

}  // namespace cpu_device::compiler
