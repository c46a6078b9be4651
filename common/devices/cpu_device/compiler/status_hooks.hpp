// Tells the runtime what host code does with the status that a call of CUDA or cuFFT returns.
#pragma once

#include "ir.hpp"

namespace cpu_device::compiler {

// For the host side's IR at -O0. A status is followed through local variables, and out of the
// functions of this file that return it. Any other use counts as reading it.
void insert_status_hooks(Module& module);

}  // namespace cpu_device::compiler
