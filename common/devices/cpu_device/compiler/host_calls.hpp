// Finds calls from device code to host functions, and the reverse. A C++ compiler lets both pass.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace cpu_device::detail {

// Whether a kernel may call `name` though nothing marks it __device__: sqrtf, printf, sizeof.
bool is_callable_anywhere(std::string_view name);

// Asks clang, or else nvcc, about `source`; `options` are its compile command. Returns one error in
// the compilers' form for each such call, and nothing if neither is installed.
std::string find_host_calls(const std::vector<std::string>& options, const std::string& source);

}  // namespace cpu_device::detail
