// The command-line options of every command that builds a program of the user's.
#pragma once

#include <CLI/CLI.hpp>

#include "commands/commands.hpp"

namespace runner {

inline void add_build_options(CLI::App& app, RunOptions& options) {
  app.add_option("-I", options.include_folders, "A folder of headers")->allow_extra_args(false);
  app.add_option("-D", options.macros, "A macro, as NAME or NAME=VALUE")->allow_extra_args(false);
  app.add_option("-L", options.library_folders, "A folder of libraries")->allow_extra_args(false);
  app.add_option("-l", options.libraries, "A library to link")->allow_extra_args(false);
}

}  // namespace runner
