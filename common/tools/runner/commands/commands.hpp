// The commands of `./workbook`. Each returns the exit status; docs/commands.md describes them.
#pragma once

#include <optional>

#include "judge.hpp"
#include "workspace.hpp"

namespace runner {

struct CheckOptions {
  Words ids;
  bool all = false;
  bool solutions = false;
  bool json = false;
  std::optional<int> seed;
};

struct RunOptions {
  std::vector<fs::path> files;
  Words include_folders;
  Words macros;
  Words library_folders;
  Words libraries;
  bool unchecked = false;
  bool for_debugger = false;
  Words allowed;
  Words arguments;
};

int watch(Workspace& workspace, const Words& ids);
int check(Workspace& workspace, const CheckOptions& options);
int compile_only(Workspace& workspace, const Words& ids);
int list(Workspace& workspace, const Words& ids, bool json);
int skip(Workspace& workspace, const Words& ids);
int hint(Workspace& workspace, const Words& ids);
int solution(Workspace& workspace, const Words& ids);
int reset(Workspace& workspace, const Words& ids);
int import_from(Workspace& workspace, const fs::path& other);
int doctor(Workspace& workspace);
int demo(Workspace& workspace, const std::string& chapter, const fs::path& image);
int run(Workspace& workspace, const RunOptions& options);
int bench(Workspace& workspace, const Words& arguments);
int run_tool(Tree& tree, const std::string& command, const Words& arguments);
int pack(Workspace& workspace, const Words& ids, const fs::path& out);
int classroom(Workspace& workspace, const std::string& command, const Words& arguments);
int new_exercise(Workspace& workspace, const Words& arguments);
int selftest(Workspace& workspace, const Words& arguments);

// What the commands share.

// The one that `ids` names, or with none the learner's next. Throws if there is no such exercise.
const Exercise& one_exercise(Workspace& workspace, const Words& ids);

// Those that `ids` names, or with none the learner's next.
Exercises named_or_next(Workspace& workspace, const Words& ids);

// A verdict as it is printed, in whole lines.
struct Report {
  Status status;
  std::string heading;
  std::string message;
  std::string ending;  // where to see more
  int seed;

  std::string text() const { return heading + message + ending; }
};

// Checks the learner's file with a new seed, and records the result. Its tests have been built.
Report check_and_record(Workspace& workspace, const Exercise& exercise);

// Each returns a line that says what it did.
std::string postpone(Workspace& workspace, const Exercises& exercises);
std::string put_starter_back(Workspace& workspace, const Exercise& exercise);

// One chapter's part of `list`.
void list_chapter(Workspace& workspace, const Chapter& chapter);

// "[###-------] 7 of 24 passed"
std::string progress_summary(Workspace& workspace);

}  // namespace runner
