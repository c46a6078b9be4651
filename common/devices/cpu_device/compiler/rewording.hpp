// clang's messages, in words that a beginner can act on.
#pragma once

#include "diagnostics.hpp"

namespace cpu_device::compiler {

// Moves each to the user's line, explains those that are about CUDA, and keeps only the few notes
// that help.
Diagnostics reworded(const Diagnostics& diagnostics);

// By the look of it, a function, a type or a header.
bool belongs_to_cuda(const std::string& name);

// `name` is a function that only the host has.
Diagnostic host_call(const Place& place, const std::string& name);

// `name` is a variable that only the host has.
Diagnostic host_variable(const Place& place, const std::string& name);

Diagnostic variable_length_array(const Place& place);

}  // namespace cpu_device::compiler
