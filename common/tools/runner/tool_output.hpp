// Cuts what compilers, linkers and answers print down to what a learner should read first.
#pragma once

#include <string>

namespace runner {

// The first `count` lines, and a word about the rest.
std::string first_lines(const std::string& text, std::size_t count);

// The first error, and as many more as fit on a small screen with it. Warnings wait until there is
// no error. Understands g++, clang and nvcc.
std::string explain_compile_error(const std::string& output);

std::string explain_link_error(const std::string& output);

// Drops lines such as "2 errors generated.", which OpenCL drivers print beside the build log.
std::string without_error_counts(const std::string& output);

}  // namespace runner
