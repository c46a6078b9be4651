// The check of array indices, made from clang's -fsanitize=array-bounds.
#pragma once

#include "ir.hpp"

namespace cpu_device::compiler {

// Replaces each branch to the sanitizer's handler by the instruction check.index. Code without
// branches keeps its fused multiply-adds. System headers lose their checks.
void insert_index_checks(Module& module);

}  // namespace cpu_device::compiler
