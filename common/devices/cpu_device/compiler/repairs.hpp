// Code that nvcc accepts and that no option makes clang accept. Where clang reports such a thing,
// it is given a copy of the file in which that line says the same in another way.
#pragma once

#include <filesystem>
#include <map>

#include "diagnostics.hpp"

namespace cpu_device::compiler {

class Repairs {
 public:
  explicit Repairs(std::filesystem::path scratch) : scratch_(std::move(scratch)) {}

  // False if none of these errors can be repaired.
  bool repair(const Diagnostics& diagnostics);

  // Makes clang read the copies.
  Words options() const;

 private:
  bool repair(const Diagnostic& diagnostic);

  // Calls `change` with a line, unless the place has been changed already.
  template <typename Change>
  bool edit(const Place& place, Change change);

  std::filesystem::path scratch_;
  std::map<std::string, Words> files_;
  // By file and line: the column from which on a line is not what clang's messages are about.
  std::map<std::pair<std::string, int>, int> changed_from_;
};

}  // namespace cpu_device::compiler
