// Runs one launch on the CPU device's interpreter, with all of its checks.
#pragma once

#include <ocl_checker/messages.hpp>

#include "compile/compile.hpp"

namespace ocl_checker {

Report check_launch(Request request, const Compiled& compiled);

}  // namespace ocl_checker
