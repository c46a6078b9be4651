// `import`: a learner's answers and progress, from another copy of the workbook or a handout.
#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <sys/files.hpp>

#include "backup.hpp"
#include "commands.hpp"
#include "progress.hpp"

namespace runner {
namespace {

// The files under exercises/ that differ from that copy's own starters, relative to `root`.
std::set<fs::path> answers_in(const fs::path& root) {
  std::set<fs::path> answers;
  for (const fs::path& file : fs::recursive_directory_iterator(root / "exercises")) {
    const fs::path chapter = file.parent_path().filename();
    const std::string starter =
        fingerprint(root / "chapters" / chapter / "starters" / file.filename());
    if (!starter.empty() && fingerprint(file) != starter) {
      answers.insert("exercises" / chapter / file.filename());
    }
  }
  return answers;
}

}  // namespace

int import_from(Workspace& workspace, const fs::path& other) {
  const fs::path& root = workspace.root;
  if (!fs::is_directory(other / "exercises") || !fs::is_directory(other / "chapters")) {
    throw std::runtime_error(other.string() +
                             " is not a workbook, which has the folders exercises and chapters");
  }
  if (fs::equivalent(other, root)) throw std::runtime_error("that is this workbook itself");
  const Progress theirs = Progress::load(other);
  Progress::load(root);  // if it is too new, nothing is copied
  const std::set<fs::path> own = answers_in(root);
  std::set<fs::path> left = answers_in(other);

  std::map<std::string, std::string> taken;  // fingerprints, by the exercise's name
  for (const Exercise& exercise : workspace.catalog.exercises) {
    const fs::path file = exercise.file;
    if (left.erase(file) == 0) continue;
    if (own.count(file) > 0 && fingerprint(root / file) != fingerprint(other / file)) {
      fmt::print("You have answered {} here too. This one stays, and the other is in {}\n",
                 exercise.name, workspace.shown(back_up(root, other / file)));
      continue;
    }
    sys::write_file(root / file, sys::read_file(other / file));
    taken[exercise.name] = fingerprint(root / file);
  }

  Progress::update(root, [&](Progress& progress) {
    if (progress.current.empty()) progress.current = theirs.current;
    for (const auto& [name, entry] : theirs.entries) {
      Progress::Entry& ours = progress.entries.try_emplace(name, entry).first->second;
      ours.hints_seen = std::max(ours.hints_seen, entry.hints_seen);
      if (taken.count(name) > 0 && taken.at(name) == entry.passed_fingerprint) {
        ours.passed_fingerprint = entry.passed_fingerprint;
      }
    }
  });
  fmt::print("Took {} answer{} and your progress from {}\n", taken.size(),
             taken.size() == 1 ? "" : "s", other.string());
  for (const fs::path& file : left) {
    fmt::print("Left there, as this workbook has no such exercise: {}\n", file.string());
  }
  return exit_passed;
}

}  // namespace runner
