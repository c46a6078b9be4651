// Spares clang the headers that many files begin with, which are most of its work on an answer.
#pragma once

#include "toolchain.hpp"

namespace cpu_device::compiler {

// Runs `command`, which reads one side of `source`, followed by `outputs`.
//
// CUDA's own headers are precompiled at once, and the includes that a source begins with when they
// turn up for the second time. They are part of the key, so a file never sees a header that it does
// not include. The cache is the folder that the environment names, or else the build tree's.
sys::Outcome run_front_end(const Options& options, const Words& command, const std::string& source,
                           const Words& outputs);

}  // namespace cpu_device::compiler
