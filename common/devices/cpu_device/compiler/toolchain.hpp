// The programs, headers and libraries that cpu-nvcc works with. CMake chose them.
#pragma once

#include <filesystem>
#include <sys/process.hpp>

#include "diagnostics.hpp"
#include "options.hpp"

namespace cpu_device::compiler {

// The tree's clang, unless the environment names another.
std::string clang();

// The tree's C++ compiler.
Words linker();

std::filesystem::path header_folder();
std::filesystem::path library_folder();

// clang, with the options that every source and both sides have in common.
Words front_end(const Options& options);

// What a .cu file needs beside those.
Words cuda_options(const Options& options);

enum class OnCrash { stop, carry_on };

// Runs a program and captures what it says. Throws if it cannot start, or if it is killed.
sys::Outcome run_tool(const Options& options, const Words& command, OnCrash = OnCrash::stop);

// Has an error if clang failed.
Diagnostics diagnostics_of(const sys::Outcome& outcome);

// The same, but its messages are printed and its failure is a Failure.
void run_step(const Options& options, const Words& command);

}  // namespace cpu_device::compiler
