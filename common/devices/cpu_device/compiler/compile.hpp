// One source file, from its text to an object.
#pragma once

#include "options.hpp"

namespace cpu_device::compiler {

void compile_object(const Options& options, const std::string& source, const std::string& object);
void compile_ptx(const Options& options, const std::string& source, const std::string& ptx);
void preprocess(const Options& options, const std::string& source);

}  // namespace cpu_device::compiler
