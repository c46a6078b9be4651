// The check of a thread's own array where it is reached through a pointer, and has no index to
// test.
#pragma once

#include "ir.hpp"

namespace cpu_device::compiler {

// Marks where the user's code turns an array into a pointer. False if it never does.
bool mark_decayed_arrays(Module& module);

// Puts check.overrun before each access whose pointer can only have come from one local array.
// `module` has been inlined, so this follows a pointer into the functions that it is passed to.
void insert_pointer_checks(Module& module);

}  // namespace cpu_device::compiler
