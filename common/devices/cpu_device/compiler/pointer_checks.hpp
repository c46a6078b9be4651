// The checks of pointers to a thread's own variables, which have no index to test.
#pragma once

#include "ir.hpp"

namespace cpu_device::compiler {

// Where the user's code makes a pointer from an array, check.bounds gives it the array's bounds.
// They are kept in its spare bits, so they go wherever the pointer goes.
void attach_array_bounds(Function& function);

// Puts check.dangling where a function returns the address of one of its own variables.
void check_returned_addresses(Function& function);

// Two pointers to one element may differ in those bits, so check.address takes them off a pointer
// that is compared or becomes a number. `function` has been inlined.
void detach_array_bounds(Function& function, bool is_kernel);

}  // namespace cpu_device::compiler
