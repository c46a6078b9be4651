// From OpenCL C to the PTX that the CPU device runs.
#pragma once

#include <ocl_checker/messages.hpp>

namespace ocl_checker {

// What the PTX calls the file of the source.
constexpr const char* source_file = "kernel-source.cl";

struct Compiled {
  std::string obstacle;  // if there is no PTX
  std::string ptx;
  bool uses_work_groups = false;  // if not, its kernels may run in groups that overhang the range

  auto fields() { return std::tie(obstacle, ptx, uses_work_groups); }
};

Compiled compile(const Source& source);

// The same, but remembered for later requests, and in the build tree for later runs.
const Compiled& compile_once(const Source& source);

}  // namespace ocl_checker
