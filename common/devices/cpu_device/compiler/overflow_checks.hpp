// The check of 32-bit arithmetic whose result becomes part of an address.
//
// Other overflow is left alone. Hashes and random generators overflow on purpose, in signed types
// too, and a GPU wraps around as their authors expect. Before such a number is an index it passes
// through %, &, ^ or an unsigned >>, and the check does not follow it through those.
#pragma once

#include "ir.hpp"

namespace cpu_device::compiler {

// Marks the arithmetic of a function of the user's, so that it is still known after inlining.
void mark_users_arithmetic(Function& function);

// `function` has been inlined. Beside each value that may have overflowed on its way to an address,
// check.wrap works out a second one, its wrap, which is 0 if it has not. check.overflow tests it.
void insert_overflow_checks(Function& function);

}  // namespace cpu_device::compiler
