// What can be proved with nvcc and no card.
#include <algorithm>
#include <memory>
#include <set>
#include <sys/process.hpp>
#include <sys/text.hpp>

#include "answers.hpp"
#include "batch.hpp"
#include "proofs.hpp"

namespace runner {
namespace {

constexpr const char* kind = "nvcc compiles and links";

void add_outcome(Proofs& proofs, const std::string& name, const Outcome& outcome) {
  proofs.push_back({kind, name, [outcome] { return outcome; }});
}

Outcome build_targets(Tree& tree, const Words& targets) {
  try {
    tree.build(targets);
    return {Status::passed, ""};
  } catch (const std::runtime_error& error) {
    return {Status::failed, error.what()};
  }
}

// The tests of a GPU-only exercise are loaded too, which shows that they find what they call.
Outcome build_answer(const Tree& tree, const fs::path& root, const Answer& answer) {
  const sys::FileLock lock(build_folder(tree, answer) / "lock");
  const Compiled compiled = compile(tree, root, answer);
  if (compiled.library.empty()) return {Status::failed, compiled.messages};
  if (answer.exercise->gpu_only) {
    const sys::Outcome loaded =
        sys::run(sys::Command({tree.program("exercise-host"), compiled.library,
                               tree.tests_of(*answer.exercise), "--help"}));
    if (!loaded.ok()) return {Status::failed, loaded.output};
  }
  return {Status::passed, compiled.messages};
}

// Files that do not parse are left to the proofs that would run them.
std::vector<Variant> readable_variants(const fs::path& file) {
  try {
    return parse_variants(sys::read_text(file));
  } catch (const std::runtime_error&) {
    return {};
  }
}

// A wrong answer may also be refused for the reason that it `says`, as one for an older CUDA is.
Proof proof_of_build(const std::string& name, const Tree& tree, const fs::path& root,
                     const Answer& answer, const std::shared_ptr<Batch>& batch,
                     const Words& says = {}) {
  const bool is_batched = !answer.exercise->gpu_only;
  const std::size_t number = is_batched ? batch->add(root, answer) : 0;
  return {kind, name, [&tree, &root, answer, batch, is_batched, number, says] {
            if (is_batched && batch->builds(tree, root, number)) return Outcome{Status::passed, ""};
            Outcome outcome = build_answer(tree, root, answer);
            const auto is_said = [&](const std::string& words) {
              return sys::contains(outcome.message, words);
            };
            if (is_batched && !says.empty() && std::all_of(says.begin(), says.end(), is_said))
              outcome.status = Status::passed;
            return outcome;
          }};
}

// The CPU device compiles them all, so nvcc has to as well.
void add_variants(Proofs& proofs, const Tree& tree, const fs::path& root, const Exercise& exercise,
                  const std::shared_ptr<Batch>& batch) {
  for (const fs::path& file : {exercise.mistakes, exercise.alternatives}) {
    for (const Variant& variant : readable_variants(root / file)) {
      const std::string name = exercise.id() + " " + variant.name;
      try {
        proofs.push_back(proof_of_build(
            name, tree, root, write_variant(root, tree, exercise, variant), batch, variant.says));
      } catch (const std::runtime_error& error) {
        add_outcome(proofs, name, {Status::failed, error.what()});
      }
    }
  }
}

struct Batches {
  std::shared_ptr<Batch> answers = std::make_shared<Batch>(true);
  std::shared_ptr<Batch> variants = std::make_shared<Batch>(false);
};

void add_exercise(Proofs& proofs, Workspace& workspace, const Exercise& exercise,
                  const Batches& batches) {
  Tree& tree = workspace.gpu_tree();
  const fs::path& root = workspace.root;
  if (exercise.gpu_only) {
    const std::string obstacle = workspace.gpu_obstacle(exercise);
    const Outcome tests = obstacle.empty() ? build_targets(tree, tree.test_targets({&exercise}))
                                           : Outcome{Status::skipped, obstacle};
    add_outcome(proofs, exercise.id() + " tests", tests);
    if (tests.status != Status::passed) return;
  }
  tree.build(tree.tool_targets(exercise.api, exercise.uses));
  for (const Answer& answer : {starter_of(exercise), solution_of(exercise)}) {
    if (fs::exists(root / answer.source))
      proofs.push_back(proof_of_build(answer.source, tree, root, answer, batches.answers));
  }
  if (fs::exists(root / exercise.solution))
    add_variants(proofs, tree, root, exercise, batches.variants);
}

}  // namespace

void add_nvcc_proofs(Proofs& proofs, Workspace& workspace, const Exercises& exercises) {
  Exercises cuda;
  std::copy_if(exercises.begin(), exercises.end(), std::back_inserter(cuda),
               [](const Exercise* exercise) { return exercise->api == Api::cuda; });
  if (cuda.empty() || !workspace.may_use_gpu_tree()) return;
  const auto& targets = workspace.targets(Api::cuda).list;
  if (!targets.empty() && targets.back().device == Device::gpu) return;  // they have even run
  if (find_cuda(workspace.probe(), true).toolkit_version < oldest_cuda) {
    add_outcome(proofs, "everything", {Status::skipped, "no nvcc 12 or newer"});
    return;
  }
  Words demos;
  for (const Chapter* chapter : chapters_of(workspace.catalog, cuda)) {
    if (chapter->has_demo) demos.push_back("demo-" + chapter->name);
  }
  // Side by side, and one by one only to put a failure under its name.
  const Outcome all = build_targets(workspace.gpu_tree(), demos);
  for (const std::string& demo : demos) {
    add_outcome(proofs, demo,
                all.status == Status::passed ? all : build_targets(workspace.gpu_tree(), {demo}));
  }
  std::map<std::string, Batches> batches;
  Proofs answers;
  for (const Exercise* exercise : cuda)
    add_exercise(answers, workspace, *exercise, batches[exercise->chapter]);
  // The first of each batch goes ahead, so that no worker waits for another's batch.
  std::set<std::string> begun;
  Proofs rest;
  for (const Proof& proof : answers) {
    const fs::path name = proof.name;
    const bool is_first = *name.begin() != "chapters" && begun.insert(name.parent_path()).second;
    (is_first ? proofs : rest).push_back(proof);
  }
  proofs.insert(proofs.end(), rest.begin(), rest.end());
}

}  // namespace runner
