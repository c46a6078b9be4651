// Code that nvcc accepts and that no option makes clang accept. Where clang reports such a thing,
// it is given a copy of the file in which that line says the same in another way.
#pragma once

#include "copies.hpp"

namespace cpu_device::compiler {

// False if none of these errors can be repaired.
bool repair(const Diagnostics& diagnostics, Copies& copies);

}  // namespace cpu_device::compiler
