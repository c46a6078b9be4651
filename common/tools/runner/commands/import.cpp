// `import`: a learner's answers and progress, from another copy of the workbook or a handout.
#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <sys/files.hpp>

#include "commands.hpp"
#include "learner_files.hpp"
#include "progress.hpp"
#include "report_page.hpp"

namespace runner {
namespace {

// The files under exercises/ that differ from that copy's own starter of the same name. Chapters
// are renumbered and exercises move between them, so only the file's name counts.
std::set<fs::path> answers_in(const fs::path& root) {
  std::map<fs::path, std::string> starters;
  for (const fs::path& chapter : fs::directory_iterator(root / "chapters")) {
    if (!fs::is_directory(chapter / "starters")) continue;
    for (const fs::path& starter : fs::directory_iterator(chapter / "starters")) {
      starters[starter.filename()] = fingerprint(starter);
    }
  }
  std::set<fs::path> answers;
  for (const fs::path& file : fs::recursive_directory_iterator(
           root / "exercises", fs::directory_options::follow_directory_symlink)) {
    const auto starter = starters.find(file.filename());
    if (starter != starters.end() && fs::is_regular_file(file) &&
        fingerprint(file) != starter->second) {
      answers.insert(file);
    }
  }
  return answers;
}

void require_other_workbook(const fs::path& other, const fs::path& root) {
  if (!fs::is_directory(other / "exercises") || !fs::is_directory(other / "chapters")) {
    throw std::runtime_error(other.string() +
                             " is not a workbook, which has the folders exercises and chapters");
  }
  if (fs::equivalent(other, root)) throw std::runtime_error("that is this workbook itself");
  if (fs::exists(other / ".workbook" / "update")) {
    throw std::runtime_error("an update of " + other.string() +
                             " is unfinished. Run `./workbook list` there first");
  }
}

// `taken` has the fingerprints of the answers that were imported, by the exercise's name.
void merge_progress(Progress& ours, const Progress& theirs,
                    const std::map<std::string, std::string>& taken) {
  if (ours.current.empty()) ours.current = theirs.current;
  for (const auto& [name, entry] : theirs.entries) {
    Progress::Entry& merged = ours.entries.try_emplace(name, entry).first->second;
    merged.hints_seen = std::max(merged.hints_seen, entry.hints_seen);
    if (taken.count(name) > 0 && taken.at(name) == entry.passed_fingerprint) {
      merged.passed_fingerprint = entry.passed_fingerprint;
    }
  }
}

}  // namespace

int import_from(Workspace& workspace, const fs::path& other) {
  const fs::path& root = workspace.root;
  require_other_workbook(other, root);
  const Progress theirs = Progress::load_unchanged(other);
  Progress::load(root);  // if it is too new, nothing is copied

  std::map<std::string, std::string> taken;
  const std::vector<Exercise>& exercises = workspace.catalog.exercises;
  for (const fs::path& answer : answers_in(other)) {
    const auto exercise = std::find_if(
        exercises.begin(), exercises.end(),
        [&](const Exercise& ours) { return ours.file.filename() == answer.filename(); });
    if (exercise == exercises.end()) {
      fmt::print("This workbook has no such exercise: {}. A copy of your answer is in {}\n",
                 answer.lexically_relative(other).string(), workspace.shown(back_up(root, answer)));
      continue;
    }
    const fs::path file = root / exercise->file;
    if (fs::exists(file) && fingerprint(file) != fingerprint(root / exercise->starter) &&
        fingerprint(file) != fingerprint(answer)) {
      fmt::print("You have answered {} here too. This one stays, and the other is in {}\n",
                 exercise->name, workspace.shown(back_up(root, answer)));
      continue;
    }
    write_learner_file(root, exercise->file, sys::read_file(answer));
    remove_report_page(root, *exercise);
    taken[exercise->name] = fingerprint(file);
  }

  Progress::update(root, [&](Progress& ours) { merge_progress(ours, theirs, taken); });
  fmt::print("Took {} answer{} and your progress from {}\n", taken.size(),
             taken.size() == 1 ? "" : "s", other.string());
  return exit_passed;
}

}  // namespace runner
