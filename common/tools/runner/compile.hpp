// Turns one answer to an exercise into a shared object.
#pragma once

#include "tree.hpp"

namespace runner {

// The learner's file, the starter, the solution, or an edited solution.
struct Answer {
  const Exercise* exercise;
  fs::path source;    // relative to the root, or absolute
  std::string label;  // tells its build folder from those of the others; or that folder, in full
  bool warnings_are_errors = false;
  bool wants_picture = false;  // a pass then comes with the figures of its tests' PICTURE_OF_PASS
};

struct Compiled {
  fs::path library;          // empty if it did not build
  std::string messages;      // why not, or else the compiler's warnings
  bool unsupported = false;  // it may be right, and needs something that the CPU device lacks
};

fs::path build_folder(const Tree& tree, const Answer& answer);

// Lets the CPU device's compiler precompile its headers now, for answers that will be compiled
// where the tree cannot be written.
void precompile_headers(const Tree& tree, const Exercises& exercises);

// Also refuses an answer that includes or calls what its exercise does not declare. Throws
// MachineError if it is the machine that keeps the answer from building.
Compiled compile(const Tree& tree, const fs::path& root, const Answer& answer);

}  // namespace runner
