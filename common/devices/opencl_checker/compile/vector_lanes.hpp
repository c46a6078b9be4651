// The lanes of OpenCL C's vectors, in the IR. clang always loads and stores a whole vector.
#pragma once

#include <fmt/core.h>

#include <cstdlib>

#include "compiler/ir.hpp"

namespace ocl_checker {

using cpu_device::compiler::Module;

struct VectorType {
  explicit VectorType(const std::string& text)  // which starts with <4 x i8>
      : lanes(std::atoi(&text.at(1))), lane(sys::between(text, " x ", ">")) {}

  std::string name() const { return fmt::format("<{} x {}>", lanes, lane); }

  int lanes;
  std::string lane;
};

// Makes `pixels[i].x = 0` reach only the named lanes, in global and local memory.
void access_lanes_alone(Module& module);

// Has the interpreter follow the vector variables that have no value yet, as it does numbers.
void mark_unset_vectors(Module& module);

}  // namespace ocl_checker
