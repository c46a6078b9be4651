// The command-line options of every program that opens a Workspace.
#pragma once

#include <CLI/CLI.hpp>

#include "workspace.hpp"

namespace runner {

inline void add_device_option(CLI::App& app, WorkspaceOptions& options) {
  const auto choose = [&options](const std::string& name) {
    options.device = name == "cpu" ? Device::cpu : Device::gpu;
  };
  app.add_option_function<std::string>("--device", choose,
                                       "Where code runs; by default, a GPU if one works")
      ->check(CLI::IsMember({"cpu", "gpu"}));
}

inline void add_workspace_options(CLI::App& app, WorkspaceOptions& options) {
  add_device_option(app, options);
  // For CMake and for the project's own tests.
  app.add_flag("--this-tree", options.only_own_tree)->group("");
  app.add_option("--root", options.root)->group("");
  app.add_option("--book", options.book)->group("");
}

}  // namespace runner
