// `solution`
#include <fmt/core.h>

#include <sys/files.hpp>
#include <sys/process.hpp>
#include <sys/text.hpp>

#include "commands.hpp"
#include "progress.hpp"
#include "terminal.hpp"

namespace runner {
namespace {

// Someone who has just passed wants that solution, and not to have the next one spoiled.
const Exercise& last_shown(Workspace& workspace) {
  const Progress progress = Progress::load(workspace.root);
  for (const Exercise& exercise : workspace.catalog.exercises) {
    if (exercise.name == progress.current && progress.state_of(exercise) == ExerciseState::passed) {
      return exercise;
    }
  }
  return one_exercise(workspace, {});
}

}  // namespace

int solution(Workspace& workspace, const Words& ids) {
  const Exercise& exercise = ids.empty() ? last_shown(workspace) : one_exercise(workspace, ids);
  if (!fs::exists(workspace.root / exercise.solution)) {
    throw std::runtime_error("this workbook has no solution for " + exercise.id());
  }
  const std::string yours = workspace.shown(exercise.file);
  const std::string ours = workspace.shown(exercise.solution);
  if (fingerprint(yours) == fingerprint(ours)) {
    fmt::print("{} is the same as {}.\n", yours, ours);
    return exit_passed;
  }
  // Side by side where two files fit, else as one listing with the differences marked.
  const int columns = terminal_columns();
  const bool wide = columns >= 180;
  fmt::print("{} yours: {}\n{} ours:  {}\n\n", wide ? "left, " : "-", yours, wide ? "right," : "+",
             ours);
  const Words layout =
      wide ? Words{"--side-by-side", "--expand-tabs", fmt::format("--width={}", columns)}
           : Words{"--old-line-format=- %l\n", "--new-line-format=+ %l\n",
                   "--unchanged-line-format=  %l\n"};
  const sys::TempDir plain;  // line endings and a byte-order mark are not differences
  sys::write_file(plain.path() / "yours", fs::exists(yours) ? sys::read_text(yours) : "");
  sys::write_file(plain.path() / "ours", sys::read_text(ours));
  const sys::Outcome diff = sys::run(
      sys::Command(Words{"diff"} + layout + Words{plain.path() / "yours", plain.path() / "ours"}));
  for (const std::string& line : sys::split(diff.output, '\n')) {
    const bool differs = !wide && !sys::starts_with(line, " ");
    fmt::print("{}\n", differs ? styled(line[0] == '+' ? Style::green : Style::red, line) : line);
  }
  return diff.code <= 1 ? exit_passed : exit_unusable;
}

}  // namespace runner
