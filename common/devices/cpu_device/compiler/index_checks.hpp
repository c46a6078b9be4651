// The check of array indices, made from clang's -fsanitize=array-bounds.
#pragma once

#include "ir.hpp"

namespace cpu_device::compiler {

// The IR for one of our own check.* instructions. It touches no memory of the program's, so the
// accesses around it can still be joined.
std::string check_call(const std::string& instruction, const std::string& constraints,
                       const std::string& arguments, const std::string& location);

// Replaces each branch to the sanitizer's handler by the instruction check.index. Code without
// branches keeps its fused multiply-adds. System headers lose their checks.
void insert_index_checks(Module& module);

}  // namespace cpu_device::compiler
