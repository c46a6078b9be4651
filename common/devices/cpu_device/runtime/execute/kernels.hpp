// What a program registers when it starts: its PTX, and the names of its kernels and variables.
#pragma once

#include <cstddef>

namespace cpu_device::detail {

namespace ptx {
class Module;
}

// The texts must last for ever.
ptx::Module& add_module(const char* ptx_text);
void add_kernel(ptx::Module& module, const void* stub, const char* name);
void add_variable(ptx::Module& module, const void* stand_in, std::size_t bytes, const char* name);

}  // namespace cpu_device::detail
