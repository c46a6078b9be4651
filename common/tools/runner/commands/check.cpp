// `check`, and the compile-only check behind a chapter's build target.
#include <fmt/core.h>

#include <random>
#include <sys/files.hpp>
#include <sys/text.hpp>

#include "commands.hpp"
#include "failed_seed.hpp"
#include "jobs.hpp"
#include "json.hpp"
#include "progress.hpp"
#include "report_page.hpp"
#include "tally.hpp"
#include "terminal.hpp"

namespace runner {
namespace {

struct Checked {
  Verdict verdict;
  fs::path page;
  std::string closer_look{};  // a line that names `trace` or `profile`, if one of them would help
};

int new_seed() { return static_cast<int>(std::random_device()() % 99999) + 1; }

Answer learners_answer(const Exercise& exercise) { return {&exercise, exercise.file, "yours"}; }

Answer with_picture(Answer answer) {
  answer.wants_picture = true;
  return answer;
}

std::string closer_look_at(const fs::path& file, const Exercise& exercise, const Verdict& verdict) {
  if (verdict.status != Status::failed || exercise.api != Api::cuda ||
      verdict.devices != std::vector{Device::cpu})
    return "";
  if (verdict.is_only_slow) return "what each line costs: ./workbook profile " + exercise.name;
  const bool has_thread = sys::contains(verdict.message, " of block ") ||
                          (sys::contains(verdict.message, "first wrong pixel") &&
                           fs::exists(file) && sys::contains(sys::read_file(file), "__global__"));
  return has_thread ? "what one thread did: ./workbook trace " + exercise.name : "";
}

Checked check_learners(Workspace& workspace, const Exercise& exercise, int seed) {
  const fs::path file = workspace.root / exercise.file;
  const std::string before = fingerprint(file);
  remove_report_page(workspace.root, exercise);  // a check may end without a verdict
  Verdict verdict = judge(workspace.root, workspace.targets(exercise),
                          with_picture(learners_answer(exercise)), seed);
  // A save in the middle of the check leaves it unknown which version passed.
  const bool earned = verdict.status == Status::passed && fingerprint(file) == before;
  Progress::update(workspace.root, [&](Progress& progress) {
    Progress::Entry& entry = progress.entries[exercise.name];
    entry.skipped = verdict.status == Status::skipped;
    if (!entry.skipped) entry.passed_fingerprint = earned ? before : "";
    if (earned) entry.postponed = false;
  });
  if (verdict.status == Status::failed) keep_failed_seed(workspace.root, exercise, seed);
  fs::path page = update_report_page(workspace.root, exercise, verdict, seed);
  std::string closer_look = closer_look_at(file, exercise, verdict);
  return {std::move(verdict), std::move(page), std::move(closer_look)};
}

Checked check_solution(Workspace& workspace, const Exercise& exercise, int seed) {
  if (!fs::exists(workspace.root / exercise.solution)) {
    return {{Status::skipped, {}, "this workbook has no solution for it", {}}, {}};
  }
  remove_report_page(workspace.root, exercise, Author::solution);
  Verdict verdict = judge(workspace.root, workspace.targets(exercise),
                          with_picture({&exercise, exercise.solution, "solution"}), seed);
  fs::path page = update_report_page(workspace.root, exercise, verdict, seed, Author::solution);
  return {std::move(verdict), std::move(page)};
}

Report report_of(const Workspace& workspace, const Exercise& exercise, const Checked& checked,
                 int seed) {
  const Verdict& verdict = checked.verdict;
  const std::string heading = fmt::format(
      "{}  {}  {}\n", status_label(verdict.status), styled(Style::bold, exercise.id()),
      styled(Style::faint, fmt::format("({}, seed {})", describe(verdict.devices), seed)));
  const std::string message =
      sys::replace_all(verdict.message, exercise.file.string(), workspace.shown(exercise.file));
  std::string ending;
  if (!checked.closer_look.empty()) ending += fmt::format("  {}\n", checked.closer_look);
  if (!checked.page.empty())
    ending += fmt::format("  pictures: {}\n", workspace.shown(checked.page));
  return {verdict.status, heading,
          message.empty() ? "" : fmt::format("\n{}\n", highlighted(message)),
          ending.empty() ? "" : ending + "\n", seed};
}

Exercises exercises_to_check(Workspace& workspace, const CheckOptions& options) {
  Exercises named = workspace.catalog.select(options.ids);
  if (options.all || (options.solutions && named.empty())) return workspace.catalog.all();
  return named.empty() ? Exercises{&one_exercise(workspace, {})} : named;
}

}  // namespace

Report check_and_record(Workspace& workspace, const Exercise& exercise) {
  const int seed = new_seed();
  const StatusLine status("checking...");
  return report_of(workspace, exercise, check_learners(workspace, exercise, seed), seed);
}

int check(Workspace& workspace, const CheckOptions& options) {
  const Exercises exercises = exercises_to_check(workspace, options);
  workspace.prepare(exercises);
  const int seed = options.seed.value_or(new_seed());
  const auto check_one = options.solutions ? check_solution : check_learners;

  Tally tally;
  Json results = Json::array();
  Device best_device = Device::cpu;
  run_jobs(
      exercises.size(), [&](std::size_t i) { return check_one(workspace, *exercises[i], seed); },
      [&](std::size_t i, const Checked& checked) {
        const Verdict& verdict = checked.verdict;
        tally.add(verdict.status);
        if (!options.json)
          fmt::print("{}", report_of(workspace, *exercises[i], checked, seed).text());
        std::fflush(stdout);
        Words devices;
        for (const Device device : verdict.devices) devices.emplace_back(name_of(device));
        results.push_back({{"id", exercises[i]->id()},
                           {"status", name_of(verdict.status)},
                           {"message", verdict.message},
                           {"devices", devices}});
        if (!checked.page.empty()) results.back()["page"] = checked.page.string();
        const auto& targets = workspace.targets(exercises[i]->api).list;
        if (!targets.empty()) best_device = std::max(best_device, targets.back().device);
      });

  if (options.json) {
    fmt::print("{}",
               to_text({{"device", name_of(best_device)}, {"seed", seed}, {"results", results}}));
  } else if (exercises.size() > 1) {
    fmt::print("\n{}\n", tally.text());
  } else if (tally.failed > 0 && !options.solutions) {
    fmt::print("  stuck? ./workbook hint {}\n", exercises[0]->name);
  }
  return tally.exit_status();
}

int compile_only(Workspace& workspace, const Words& ids) {
  const Exercises exercises = workspace.catalog.select(ids);
  const Tree& tree = workspace.own_tree();
  run_jobs(
      exercises.size(),
      [&](std::size_t i) {
        if (!exercises[i]->obstacle.empty()) {
          return Compiled{{}, "not compiled, because " + exercises[i]->obstacle};
        }
        const Answer answer = learners_answer(*exercises[i]);
        const sys::FileLock lock(build_folder(tree, answer) / "lock");
        return compile(tree, workspace.root, answer);
      },
      [&](std::size_t i, const Compiled& compiled) {
        fmt::print("{}: {}\n", exercises[i]->file.string(),
                   compiled.library.empty() ? compiled.messages : "compiled");
      });
  return exit_passed;  // or the build would stop before the next chapter
}

}  // namespace runner
