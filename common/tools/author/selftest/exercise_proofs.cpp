#include <fmt/core.h>

#include <sys/files.hpp>
#include <sys/text.hpp>

#include "answers.hpp"
#include "proofs.hpp"

namespace runner {
namespace {

constexpr int selftest_seed = 2026;

Outcome expect_pass(const fs::path& root, const Targets& targets, const Answer& answer) {
  const Verdict verdict = judge(root, targets, answer, selftest_seed);
  if (verdict.is_out_of_time) return {Status::failed, verdict.message};  // even if for the picture
  if (verdict.status == Status::passed && verdict.devices.size() < targets.list.size()) {
    return {Status::skipped, verdict.message};
  }
  return {verdict.status, verdict.message};
}

Outcome expect_failure(const fs::path& root, const Targets& targets, const Answer& answer,
                       const Words& says) {
  const Verdict verdict = judge(root, targets, answer, selftest_seed);
  if (verdict.status == Status::skipped) return {Status::skipped, verdict.message};
  if (verdict.status == Status::passed) return {Status::failed, "It passes, and should fail."};
  if (says.empty() && !sys::starts_with(verdict.message, "test: ")) {
    return {Status::failed, "It fails before any test has run:\n" + verdict.message};
  }
  for (const std::string& words : says) {
    if (sys::contains(verdict.message, words)) continue;
    return {Status::failed,
            fmt::format("Its failure should say \"{}\", and says:\n{}", words, verdict.message)};
  }
  return {Status::passed, verdict.message};
}

void add_starter_and_solution(Proofs& proofs, Workspace& workspace, const Exercise& exercise) {
  const fs::path& root = workspace.root;
  const Targets& all = workspace.targets(exercise);
  std::vector<Targets> each;
  for (const Target& target : all.list) each.push_back({{target}, ""});
  if (each.empty()) each.push_back(all);
  for (const Targets& one : each) {
    const std::string where = one.list.empty() ? "" : " on the " + describe({one.list[0].device});
    const bool on_gpu = !one.list.empty() && one.list[0].device == Device::gpu;
    if (!on_gpu || !exercise.gpu_forgives_starter) {
      proofs.push_back({"starters fail" + where, exercise.id(), [&root, one, &exercise] {
                          return expect_failure(root, one, starter_of(exercise), {});
                        }});
    }
    proofs.push_back(
        {"solutions pass" + where, exercise.id(), [&root, one, &exercise]() -> Outcome {
           if (!fs::exists(root / exercise.solution)) return {Status::skipped, "no solution"};
           return expect_pass(root, one, solution_of(exercise));
         }});
  }
}

void add_variants(Proofs& proofs, Workspace& workspace, const Exercise& exercise, bool are_wrong) {
  const char* kind = are_wrong ? "known-wrong answers fail as stated" : "other right answers pass";
  const fs::path file = workspace.root / (are_wrong ? exercise.mistakes : exercise.alternatives);
  std::vector<Variant> variants;
  try {
    if (fs::exists(file)) variants = parse_variants(sys::read_text(file));
    if (are_wrong && variants.size() < 2) throw std::runtime_error("at least two are needed");
  } catch (const std::runtime_error& error) {
    Outcome outcome{Status::failed, file.string() + ": " + error.what()};
    proofs.push_back({kind, exercise.id(), [outcome] { return outcome; }});
  }
  for (const Variant& variant : variants) {
    proofs.push_back(
        {kind, exercise.id() + " " + variant.name, [&, variant, are_wrong]() -> Outcome {
           const Targets& targets = workspace.targets(exercise);
           const Answer answer =
               write_variant(workspace.root, workspace.own_tree(), exercise, variant);
           if (!are_wrong) return expect_pass(workspace.root, targets, answer);
           if (variant.says.empty()) return {Status::failed, "It has no \"says:\" line."};
           if (targets.list.empty()) return {Status::skipped, targets.why_none};
           if (!exercise.gpu_only && targets.list[0].device != Device::cpu) {
             return {Status::skipped, "its stated reason is the CPU device's"};
           }
           return expect_failure(workspace.root, targets, answer, variant.says);
         }});
  }
}

}  // namespace

void add_exercise_proofs(Proofs& proofs, Workspace& workspace, const Exercises& exercises,
                         bool needs_wrong_answers) {
  workspace.prepare(exercises);
  // A chapter's solutions go first, so that their headers are precompiled before their variants
  // ask.
  for (const Chapter* chapter : chapters_of(workspace.catalog, exercises)) {
    for (const Exercise* exercise : exercises) {
      if (exercise->chapter == chapter->name)
        add_starter_and_solution(proofs, workspace, *exercise);
    }
    for (const Exercise* exercise : exercises) {
      if (exercise->chapter != chapter->name || !fs::exists(workspace.root / exercise->solution))
        continue;
      if (needs_wrong_answers || fs::exists(workspace.root / exercise->mistakes))
        add_variants(proofs, workspace, *exercise, true);
      add_variants(proofs, workspace, *exercise, false);
    }
  }
}

}  // namespace runner
