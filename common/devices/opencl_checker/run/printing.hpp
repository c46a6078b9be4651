// OpenCL C's printf.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace ocl_checker {

// `values` has the bits of each argument, and of each lane of a vector. Floats are doubles there.
std::string printed_text(std::string_view format, const std::vector<std::uint64_t>& values);

// The string literal at an address of the kernel's. Empty if there is none.
std::string literal_at(std::uint64_t address);

}  // namespace ocl_checker
