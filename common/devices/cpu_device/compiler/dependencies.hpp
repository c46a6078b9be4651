// The files that clang has read for a source.
#pragma once

#include <filesystem>

#include "diagnostics.hpp"
#include "options.hpp"

namespace cpu_device::compiler {

// Makes clang list them in `scratch`. `side` is "host" or "device".
Words dependency_options(const std::filesystem::path& scratch, const std::string& side);

// Of both sides, with the source first.
Words read_dependencies(const std::filesystem::path& scratch);

// Where a toolkit's headers lie among the system's, clang finds those that the CPU device lacks.
Diagnostics toolkit_headers_among(const Words& files);

// Writes a rule for make, if the options ask for one.
void write_dependencies(const Options& options, const Words& files, const std::string& object);

}  // namespace cpu_device::compiler
