// The answers that selftest tries on an exercise.
#pragma once

#include <sys/files.hpp>

#include "compile.hpp"
#include "edits.hpp"
#include "workspace.hpp"

namespace runner {

inline Answer starter_of(const Exercise& exercise) {
  return {&exercise, exercise.starter, "starter", true};
}
inline Answer solution_of(const Exercise& exercise) {
  return {&exercise, exercise.solution, "solution", true, true};
}

// The edited solution goes where its build will.
inline Answer write_variant(const fs::path& root, const Tree& tree, const Exercise& exercise,
                            const Variant& variant) {
  Answer answer{&exercise, {}, "variant-" + variant.name};
  answer.source = build_folder(tree, answer) / exercise.file.filename();
  sys::write_file(answer.source, apply_edits(sys::read_text(root / exercise.solution), variant));
  return answer;
}

}  // namespace runner
