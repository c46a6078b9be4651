// `./workbook` and `watch`: one exercise at a time, checked on every save.
#include <fmt/core.h>

#include <algorithm>
#include <sys/process.hpp>
#include <sys/text.hpp>
#include <thread>
#include <utility>

#include "commands.hpp"
#include "keyboard.hpp"
#include "progress.hpp"
#include "screen.hpp"
#include "terminal.hpp"

namespace runner {
namespace {

// The file's content is polled. Change notifications do not cross into WSL2 or a container's
// mounts, and time stamps there are too coarse to trust.
constexpr std::chrono::milliseconds poll_interval{20};
constexpr int most_polls_for_content = 50;

const Exercise* next_exercise(Workspace& workspace) {
  return Progress::load(workspace.root).next(workspace.catalog);
}

void start_task(Workspace& workspace, const Exercise& exercise) {
  Progress::update(workspace.root, [&](Progress& progress) {
    progress.current = exercise.name;
    progress.entries[exercise.name].postponed = false;
  });
  fmt::print("{}\n  read  {}\n  edit  {}\n\n", styled(Style::bold, exercise.title),
             workspace.shown(exercise.lesson.string() + "#" + exercise.lesson_anchor),
             workspace.shown(exercise.file));
  std::fflush(stdout);
  workspace.prepare({&exercise});
}

int show_final_summary(Workspace& workspace) {
  const Progress progress = Progress::load(workspace.root);
  const Exercises all = workspace.catalog.all();
  const bool all_passed = std::all_of(all.begin(), all.end(), [&](const Exercise* exercise) {
    return progress.state_of(*exercise) == ExerciseState::passed;
  });
  fmt::print("{}\n{}\n", progress_summary(workspace),
             all_passed ? "That was the last one. Well done!"
                        : "The rest cannot run on this machine; `./workbook doctor` says why.");
  return exit_passed;
}

int check_once(Workspace& workspace, const Exercise* exercise) {
  if (exercise == nullptr) return show_final_summary(workspace);
  for (; exercise != nullptr; exercise = next_exercise(workspace)) {
    start_task(workspace, *exercise);
    const Report report = check_and_record(workspace, *exercise);
    fmt::print("{}", report.text());
    const Status status = report.status;
    if (status == Status::skipped) continue;
    const Exercise* next = next_exercise(workspace);
    if (status == Status::failed) {
      fmt::print("  stuck? ./workbook hint\n");
    } else if (next != nullptr) {
      fmt::print("Next: {}\n", next->id());
    }
    return status == Status::passed ? exit_passed : exit_failed;
  }
  return exit_unusable;  // all that is left cannot run here
}

std::string progress_and_keys(Workspace& workspace, const Exercise& exercise, Status status) {
  Words keys = {"n next"};
  if (status == Status::failed) keys = {"h hint", "s skip", "r reset"};
  if (status == Status::passed && fs::exists(workspace.root / exercise.solution)) {
    keys.emplace_back("d compare with the solution");
  }
  keys = keys + Words{"c check again", "l list", "q quit"};
  for (std::string& key : keys) key.replace(0, 1, styled(Style::bold, key.substr(0, 1)));
  return fmt::format(
      "{}{}\n{}\n", progress_summary(workspace),
      styled(Style::faint, status == Status::failed ? "   save the file to check it" : ""),
      sys::join(keys, "   "));
}

void show(const std::string& text) {
  fmt::print("{}", text);
  std::fflush(stdout);
}

// The task may scroll away, but not the verdict. The cursor takes the screen's last row.
std::string fitted_to_screen(const Report& report, const Exercise& exercise,
                             const std::string& keys) {
  ScreenSize room = screen_size();
  room.rows -= rows_of(report.heading + keys, room.columns) + 1;
  const std::string ending =
      fitted(report.ending + (report.status == Status::passed ? "\n" : ""), "", room);
  room.rows -= rows_of(ending, room.columns);
  const std::string notice =
      styled(Style::faint,
             fmt::format("  the rest: ./workbook check {} --seed {}", exercise.name, report.seed));
  return report.heading + fitted(report.message, notice + "\n", room) + ending + keys;
}

// Editors save in steps: empty the file or move it away, then write. Waits for the last step.
bool was_saved(const fs::path& file, const std::string& checked) {
  if (fingerprint(file) == checked) return false;
  const auto is_empty_or_missing = [&] {
    std::error_code missing;
    return fs::file_size(file, missing) == 0 || missing;
  };
  for (int polls = 0; polls < most_polls_for_content && is_empty_or_missing(); ++polls) {
    std::this_thread::sleep_for(poll_interval);
  }
  std::string now = fingerprint(file);
  for (std::string before; now != before;) {
    std::this_thread::sleep_for(poll_interval / 2);
    before = std::exchange(now, fingerprint(file));
  }
  return now != checked;
}

// Nothing if the file is saved before the verdict.
std::optional<Report> check_until_saved(Workspace& workspace, const Exercise& exercise,
                                        const std::string& checked) {
  const sys::Cancellation on_save(
      [&] { return was_saved(workspace.root / exercise.file, checked); });
  try {
    return check_and_record(workspace, exercise);
  } catch (const sys::Cancelled&) {
    return std::nullopt;
  }
}

bool confirm_reset(const Keyboard& keyboard) {
  fmt::print("Put the starter back? Your version will be kept as a backup. (y/n)\n\n");
  std::fflush(stdout);
  return keyboard.wait_for_key(std::chrono::minutes(10)) == 'y';
}

struct NextStep {
  enum { check_again, move_on, quit } step;
  std::string notice;  // for the top of the next screen
};

NextStep watch_exercise(Workspace& workspace, const Exercise& exercise, const Keyboard& keyboard) {
  const fs::path file = workspace.root / exercise.file;
  start_task(workspace, exercise);
  const std::string checked = fingerprint(file);
  const std::optional<Report> report = check_until_saved(workspace, exercise, checked);
  if (!report) return {NextStep::check_again, ""};
  const Status status = report->status;
  const std::string keys = progress_and_keys(workspace, exercise, status);
  show(fitted_to_screen(*report, exercise, keys));
  const bool comparable =
      status == Status::passed && fs::exists(workspace.root / exercise.solution);
  while (!was_saved(file, checked)) {
    const char key = keyboard.wait_for_key(poll_interval);
    if (key == 'q') return {NextStep::quit, ""};
    if (key == 'c') break;
    if ((key == 'n' || key == '\n') && status != Status::failed) return {NextStep::move_on, ""};
    if (key == 's' && status == Status::failed) {
      return {NextStep::move_on, postpone(workspace, {&exercise})};
    }
    if (key != 'h' && key != 'l' && key != 'r' && (key != 'd' || !comparable)) continue;
    erase_lines(rows_of(keys, screen_size().columns));  // they move below what is printed now
    if (key == 'h') hint(workspace, {exercise.id()});
    if (key == 'l') list_chapter(workspace, workspace.catalog.chapter(exercise.chapter));
    if (key == 'd') solution(workspace, {exercise.id()});
    if (key == 'r' && confirm_reset(keyboard)) {
      return {NextStep::check_again, put_starter_back(workspace, exercise)};
    }
    if (key == 'd') fmt::print("\n");
    show(keys);
  }
  return {NextStep::check_again, ""};
}

}  // namespace

int watch(Workspace& workspace, const Words& ids) {
  // The machine may have gained a device since an exercise was last found unable to run.
  Progress::update(workspace.root, [](Progress& progress) {
    for (auto& named : progress.entries) named.second.skipped = false;
  });
  const Exercise* exercise = ids.empty() ? next_exercise(workspace) : &one_exercise(workspace, ids);
  if (!Keyboard::is_there()) return check_once(workspace, exercise);
  if (exercise == nullptr) return show_final_summary(workspace);
  const Keyboard keyboard;
  for (NextStep next{}; exercise != nullptr;) {
    clear_screen();
    if (!next.notice.empty()) fmt::print("{}\n\n", styled(Style::yellow, next.notice));
    next = watch_exercise(workspace, *exercise, keyboard);
    if (next.step == NextStep::quit) return exit_passed;
    if (next.step == NextStep::move_on) exercise = next_exercise(workspace);
  }
  erase_lines(2);
  return show_final_summary(workspace);
}

}  // namespace runner
