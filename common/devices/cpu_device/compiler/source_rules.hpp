// What nvcc refuses, and what neither clang's messages nor its IR show.
#pragma once

#include "copies.hpp"
#include "ir.hpp"
#include "options.hpp"

namespace cpu_device::compiler {

// `files` are all that `source` includes, and itself. `copies` are those that it compiles with.
Diagnostics check_source(const Options& options, const std::string& source, const Words& files,
                         const Module& module, Copies copies);

}  // namespace cpu_device::compiler
