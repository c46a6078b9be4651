// `hint`
#include <fmt/core.h>

#include <algorithm>
#include <sys/files.hpp>

#include "commands.hpp"
#include "progress.hpp"
#include "terminal.hpp"

namespace runner {

int hint(Workspace& workspace, const Words& ids) {
  const Exercise& exercise = one_exercise(workspace, ids);
  const Words hints = parse_hints(sys::read_text(workspace.root / exercise.hints));
  const int count = static_cast<int>(hints.size());
  int seen = 0;
  Progress::update(workspace.root, [&](Progress& progress) {
    int& stored = progress.entries[exercise.name].hints_seen;
    seen = stored = std::min(std::clamp(stored, 0, count) + 1, count);
  });
  for (int i = 0; i < seen; ++i) {
    fmt::print(
        "{}\n{}\n",
        styled(Style::bold, fmt::format("Hint {} of {} for {}", i + 1, count, exercise.id())),
        reflowed(hints[i]));
  }
  if (seen == count) {
    fmt::print("That was the last hint.\n");
    if (fs::exists(workspace.root / exercise.solution)) {
      fmt::print("`./workbook solution {}` shows one answer.\n", exercise.name);
    }
    fmt::print("\n");
  }
  return exit_passed;
}

}  // namespace runner
