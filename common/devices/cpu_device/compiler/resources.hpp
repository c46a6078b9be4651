// Estimates what nvcc's code for a kernel would need of a GPU: registers, and stack for recursion.
#pragma once

#include <functional>

#include "ir.hpp"
#include "options.hpp"

namespace cpu_device::compiler {

// Returns finished PTX, or nothing. It unrolls a loop that then has up to that many instructions,
// and any that a pragma names.
using Optimiser = std::function<std::string(int unroll_threshold)>;

// Adds the estimates to finished PTX, for the runtime:
//
//   .pragma "registers LIKELY LEAST MOST";   in a kernel; the last two are 0 if it has a limit
//   call.stack24 ...                         the caller keeps 24 bytes of stack during this call
//
// Both depend on what an optimiser makes of the code. `optimised` is called only if a kernel may
// come near a limit.
std::string with_resource_estimates(const std::string& ptx, const Module& module,
                                    const Options& options, const Optimiser& optimised);

// The functions of the user's that can come to call themselves.
std::set<std::string> recursive_functions(const Module& module);

}  // namespace cpu_device::compiler
