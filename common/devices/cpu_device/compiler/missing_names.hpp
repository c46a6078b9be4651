// Tells a compile error that comes from a part of CUDA that the CPU device lacks from any other.
#pragma once

#include <string>

namespace cpu_device::compiler {

// One line for each CUDA name or header that the compiler's `messages` say is missing.
std::string advice_on_missing_names(const std::string& messages);

}  // namespace cpu_device::compiler
