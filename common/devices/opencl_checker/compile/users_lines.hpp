// From the lines of a program's source to those of the C++ file in which it is written.
#pragma once

#include <string>

namespace ocl_checker {

// Changes the PTX's lines to those of `users_file`, wherever that has the text of `source`.
std::string with_users_lines(const std::string& ptx, const std::string& source,
                             const std::string& users_file);

}  // namespace ocl_checker
