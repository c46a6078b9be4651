// `skip`, and the choice of the exercise that a command is about.
#include <fmt/core.h>

#include <algorithm>
#include <sys/text.hpp>

#include "commands.hpp"
#include "progress.hpp"

namespace runner {

const Exercise& one_exercise(Workspace& workspace, const Words& ids) {
  const Progress progress = Progress::load(workspace.root);
  if (ids.empty()) {
    if (const Exercise* next = progress.next(workspace.catalog)) return *next;
    throw std::runtime_error("no exercise is left to do; name the one you mean");
  }
  const Exercises named = workspace.catalog.select(ids);
  const auto open = std::find_if(named.begin(), named.end(), [&](const Exercise* exercise) {
    return progress.state_of(*exercise) != ExerciseState::passed;
  });
  return open != named.end() ? **open : *named.front();
}

Exercises named_or_next(Workspace& workspace, const Words& ids) {
  return ids.empty() ? Exercises{&one_exercise(workspace, ids)} : workspace.catalog.select(ids);
}

std::string postpone(Workspace& workspace, const Exercises& exercises) {
  Progress::update(workspace.root, [&](Progress& progress) {
    const Exercise* at = progress.next(workspace.catalog);
    for (const Exercise* exercise : exercises) progress.entries[exercise->name].postponed = true;
    const auto& all = workspace.catalog.exercises;
    if (std::count(exercises.begin(), exercises.end(), at) > 0) {
      progress.current = all[(at - all.data() + 1) % all.size()].name;
    }
  });
  Words lines;
  for (const Exercise* exercise : exercises) lines.push_back("Left for later: " + exercise->id());
  return sys::join(lines, "\n");
}

int skip(Workspace& workspace, const Words& ids) {
  fmt::print("{}\n", postpone(workspace, named_or_next(workspace, ids)));
  if (const Exercise* next = Progress::load(workspace.root).next(workspace.catalog)) {
    fmt::print("Next: {}\n", next->id());
  }
  return exit_passed;
}

}  // namespace runner
