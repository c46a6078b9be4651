// `list`
#include <fmt/core.h>

#include <algorithm>

#include "commands.hpp"
#include "json.hpp"
#include "progress.hpp"
#include "terminal.hpp"

namespace runner {
namespace {

void list_as_json(const Exercises& exercises, const Progress& progress) {
  Json rows = Json::array();
  for (const Exercise* each : exercises) {
    const Exercise& exercise = *each;
    rows.push_back({{"id", exercise.id()},
                    {"chapter", exercise.chapter},
                    {"title", exercise.title},
                    {"files", Json::array({exercise.file.string()})},
                    {"points", exercise.points},
                    {"status", name_of(progress.state_of(exercise))}});
  }
  fmt::print("{}", to_text(rows));
}

std::string state_cell(ExerciseState state) {
  const std::string text = fmt::format("{:<9}", name_of(state));
  if (state == ExerciseState::pending) return styled(Style::faint, text);
  return styled(state == ExerciseState::passed ? Style::green : Style::yellow, text);
}

}  // namespace

std::string progress_summary(Workspace& workspace) {
  const Progress progress = Progress::load(workspace.root);
  int passed = 0;
  for (const Exercise& exercise : workspace.catalog.exercises) {
    passed += progress.state_of(exercise) == ExerciseState::passed;
  }
  constexpr int bar_size = 24;
  const int total = static_cast<int>(workspace.catalog.exercises.size());
  // The first pass shows, and only the last one fills the bar.
  const int filled = passed == 0 ? 0 : std::max(1, bar_size * passed / total);
  return fmt::format("[{}{}] {} of {} passed", styled(Style::green, std::string(filled, '#')),
                     styled(Style::faint, std::string(bar_size - filled, '-')), passed, total);
}

void list_chapter(Workspace& workspace, const Chapter& chapter) {
  const Progress progress = Progress::load(workspace.root);
  const Exercise* next = progress.next(workspace.catalog);
  const Exercises exercises = workspace.catalog.select({chapter.name});
  std::size_t name_size = 0;
  for (const Exercise* exercise : exercises) name_size = std::max(name_size, exercise->name.size());
  fmt::print("{}  {}\n", styled(Style::bold, chapter.name), chapter.title);
  for (const Exercise* exercise : exercises) {
    fmt::print("{} {} {:<{}}  {}{}\n", exercise == next ? ">" : " ",
               state_cell(progress.state_of(*exercise)), exercise->name, name_size, exercise->title,
               exercise->gpu_only ? styled(Style::faint, " (GPU only)") : "");
  }
  fmt::print("\n");
}

int list(Workspace& workspace, const Words& ids, bool json) {
  const Exercises exercises = ids.empty() ? workspace.catalog.all() : workspace.catalog.select(ids);
  if (json) {
    list_as_json(exercises, Progress::load(workspace.root));
    return exit_passed;
  }
  for (const Chapter& chapter : workspace.catalog.chapters) {
    const auto is_in_it = [&](const Exercise* exercise) {
      return exercise->chapter == chapter.name;
    };
    if (std::any_of(exercises.begin(), exercises.end(), is_in_it)) list_chapter(workspace, chapter);
  }
  fmt::print("{}\n", progress_summary(workspace));
  return exit_passed;
}

}  // namespace runner
