// Spares clang the headers that many files begin with, which are most of its work on an answer.
#pragma once

#include "toolchain.hpp"

namespace cpu_device::compiler {

// Runs `command`, which reads one side of `source`, followed by `outputs`.
//
// If the environment names a cache, the includes that the source begins with are precompiled when
// they turn up for the second time. They are part of the key, so a file never sees a header that it
// does not include. Errors are always those of the ordinary command.
sys::Outcome run_front_end(const Options& options, const Words& command, const std::string& source,
                           const Words& outputs);

}  // namespace cpu_device::compiler
