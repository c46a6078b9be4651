// Turns preprocessed CUDA into C++, line for line. <cpu_device/detail/launch.hpp> shows the result.
#pragma once

#include <stdexcept>
#include <string>
#include <string_view>

#include "declarations.hpp"

namespace cpu_device::detail {

// Both carry a message in the compilers' form, "FILE:LINE: error: ...".
struct SourceError : std::runtime_error {
  using std::runtime_error::runtime_error;
};
struct Unsupported : SourceError {
  using SourceError::SourceError;
};

[[noreturn]] void refuse(const Tokens& tokens, Tokens::Index at, const std::string& feature);

// In launches.cpp. `open` is the first of a launch's three '<'.
void rewrite_launch(Tokens& tokens, Tokens::Index open);

// In variables.cpp.
void rewrite_variables(Tokens& tokens, const Declaration& declaration);

struct Rewritten {
  std::string text;
  bool is_for_clang;
  bool may_have_wrong_calls;  // not every call is plainly to a function of the caller's side
};

// With `unchecked`, device code is left uninstrumented where that does not change what it does.
Rewritten rewrite(std::string_view preprocessed, bool unchecked = false);

}  // namespace cpu_device::detail
