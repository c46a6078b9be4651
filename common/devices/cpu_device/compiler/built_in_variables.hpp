// threadIdx and its relatives, which the headers declare as ordinary variables.
#pragma once

#include "ir.hpp"

namespace cpu_device::compiler {

// Each function that names one gets a local copy, filled from the special registers. The back end
// keeps only the members that are read.
void define_built_in_variables(Module& module);

}  // namespace cpu_device::compiler
