// The checks that are made from clang's sanitizers: of array indices, of shifts, and of arithmetic
// on constants, which leaves no other trace in the IR.
#pragma once

#include "ir.hpp"

namespace cpu_device::compiler {

// Replaces each branch to a sanitizer's handler by a check.* instruction, or by nothing unless
// `is_checked`. Code without branches keeps its fused multiply-adds. System headers lose their
// checks, and only the user's arithmetic keeps them.
void replace_sanitizer_branches(Module& module, bool is_checked);

}  // namespace cpu_device::compiler
