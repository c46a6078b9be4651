// From a .cu file to PTX.
#pragma once

#include <filesystem>
#include <optional>

#include "ir.hpp"
#include "options.hpp"

namespace cpu_device::compiler {

struct DeviceSide {
  Diagnostics from_clang;
  Diagnostics from_rules;  // ours
  std::optional<Module> module;
  std::string ptx;
};

// `more` are options for clang's front end.
DeviceSide compile_device_side(const Options& options, const std::string& source, const Words& more,
                               const std::filesystem::path& scratch);

// All that clang has to say about the device side, even if the options turn warnings off.
Diagnostics read_device_side(const Options& options, const std::string& source, const Words& more);

}  // namespace cpu_device::compiler
