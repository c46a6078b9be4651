// cpu-nvcc's command line.
#pragma once

#include "words.hpp"

namespace cpu_device::compiler {

enum class Goal { program, library, object, device_link, ptx, preprocess, version, help };

struct Options {
  Goal goal = Goal::program;
  std::string output;
  Words sources;
  bool all_are_cuda = false;  // -x cu

  std::string standard = "-std=c++17";
  Words front_end;     // for both sides: include folders, macros and warnings
  Words host;          // for host code only
  Words dependencies;  // -MD and its companions
  Words link;          // files and options in their order, with the sources among them

  int most_registers = 0;  // -maxrregcount, or 0
  bool relocatable = false;
  bool fast_math = false;
  bool fuse_multiply_add = true;
  bool relaxed_constexpr = false;
  bool warnings_are_errors = false;
  bool unchecked = false;  // from the environment
  bool verbose = false;
  bool run = false;
  Words run_arguments;
};

// Takes nvcc's options or, after --launcher, the command of a C++ compiler.
// Throws std::invalid_argument.
Options parse_options(const Words& words);

extern const char* const usage;

}  // namespace cpu_device::compiler
