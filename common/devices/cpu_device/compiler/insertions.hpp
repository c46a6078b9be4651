// The repairs that only add words to a file, and that have to look beyond one line to place them.
#pragma once

#include "copies.hpp"

namespace cpu_device::compiler {

// False if the error is not one of these, or has been tried already.
bool repair_by_insertion(const Diagnostic& error, Copies& copies);

// A __host__ __device__ function may call the host's as long as no kernel needs it. clang allows
// that only in a function which it is free to leave out.
bool leave_out_unused_functions(const Diagnostics& diagnostics, Copies& copies);

}  // namespace cpu_device::compiler
