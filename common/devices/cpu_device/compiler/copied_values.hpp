// Assignments of host code, such as `a[i] = b[i]`, that move a number without using it.
#pragma once

#include "ir.hpp"

namespace cpu_device::compiler {

// Tells the runtime of each, so that a downloaded value which nothing wrote may be moved.
void mark_copied_values(Module& module);

}  // namespace cpu_device::compiler
