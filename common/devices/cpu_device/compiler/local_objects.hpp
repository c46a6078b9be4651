// ThreadSanitizer's pass may leave out an access to a member or an element of a local variable,
// even where a copy or another thread has the variable's address.
#pragma once

#include "ir.hpp"

namespace cpu_device::compiler {

// Hides from that pass that the host side's structs and arrays are local.
void expose_local_objects(Module& module);

}  // namespace cpu_device::compiler
