// The things that selftest proves, as jobs that can run side by side.
#pragma once

#include <functional>

#include "judge.hpp"

namespace runner {

struct Outcome {
  Status status;
  std::string message;
};

struct Proof {
  std::string kind;  // what the summary counts it under
  std::string name;
  std::function<Outcome()> attempt;
};

using Proofs = std::vector<Proof>;

// Each of these builds what its proofs need.

// The starter compiles and fails, the solution and its alternatives pass, and each known-wrong
// answer fails for its stated reason.
void add_exercise_proofs(Proofs& proofs, Workspace& workspace, const Exercises& exercises,
                         bool needs_wrong_answers);

// Where there is nvcc and no GPU: it compiles and links starters, solutions and demos, and all
// that belongs to a GPU-only exercise.
void add_nvcc_proofs(Proofs& proofs, Workspace& workspace, const Exercises& exercises);

// The lesson matches the files, and the demo makes the lesson's pictures.
void add_chapter_proofs(Proofs& proofs, Workspace& workspace, const Exercises& exercises);

// The manual matches the files, and the tests of common/ pass in each tree that can run.
void add_common_proofs(Proofs& proofs, Workspace& workspace);

std::vector<const Chapter*> chapters_of(const Catalog& catalog, const Exercises& exercises);

}  // namespace runner
