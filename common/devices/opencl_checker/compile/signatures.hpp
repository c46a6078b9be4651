// From the mangled name of a built-in function to its definition.
#pragma once

#include <string>

namespace ocl_checker {

// "vload4" for _Z6vload4mPU3AS1Kh. Empty if the symbol is not mangled.
std::string name_in(const std::string& symbol);

// C++ that defines `symbol` by calling a function of built_ins/.
std::string definition_of(const std::string& symbol);

}  // namespace ocl_checker
