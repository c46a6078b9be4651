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

// What the front end needs, for the checks that prepare_for_back_end() inserts.
Words sanitizer_options();

// Turns the prepared `side.module` into `side.ptx`, or says in `side.from_rules` why it cannot.
void run_back_end(const Options& options, const std::string& source,
                  const std::filesystem::path& scratch, DeviceSide& side);

// `more` are options for clang's front end.
DeviceSide compile_device_side(const Options& options, const std::string& source, const Words& more,
                               const std::filesystem::path& scratch);

// All that clang has to say about the device side, even if the options turn warnings off.
Diagnostics read_device_side(const Options& options, const std::string& source, const Words& more);

}  // namespace cpu_device::compiler
