// `reset`
#include <fmt/core.h>

#include <sys/files.hpp>

#include "commands.hpp"
#include "learner_files.hpp"
#include "report_page.hpp"

namespace runner {

std::string put_starter_back(Workspace& workspace, const Exercise& exercise) {
  const fs::path file = workspace.root / exercise.file;
  const std::string starter = sys::read_file(workspace.root / exercise.starter);
  std::string said = workspace.shown(exercise.file) + " is the starter again.";
  if (fs::exists(file) && sys::read_file(file) != starter) {
    said += "\nYour version is in " + workspace.shown(back_up(workspace.root, file));
  }
  write_learner_file(workspace.root, exercise.file, starter);
  remove_report_page(workspace.root, exercise);
  return said;
}

int reset(Workspace& workspace, const Words& ids) {
  for (const Exercise* exercise : named_or_next(workspace, ids)) {
    fmt::print("{}\n", put_starter_back(workspace, *exercise));
  }
  return exit_passed;
}

}  // namespace runner
