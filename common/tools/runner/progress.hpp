// What the learner has done: .workbook/progress.json, described in docs/your-work.md.
#pragma once

#include <functional>
#include <map>

#include "catalog.hpp"

namespace runner {

enum class ExerciseState { pending, passed, postponed, skipped };
const char* name_of(ExerciseState state);

// Changes when the file's content does. Empty for a file that cannot be read.
std::string fingerprint(const fs::path& file);

class Progress {
 public:
  struct Entry {
    std::string passed_fingerprint;
    int hints_seen = 0;
    bool postponed = false;  // by `skip`
    bool skipped = false;    // it could not run at its last check
  };

  // A damaged file is set aside with a warning. One from a newer workbook throws, untouched.
  static Progress load(const fs::path& root);

  // The same for another copy of the workbook, where nothing is written.
  static Progress load_unchanged(const fs::path& root);

  // Loads, changes and saves under a lock, so that two runners lose nothing of each other's.
  static void update(const fs::path& root, const std::function<void(Progress&)>& change);

  ExerciseState state_of(const Exercise& exercise) const;

  // From the current exercise on, and round again: the first that is pending, else the first that
  // was postponed. Null when there is neither.
  const Exercise* next(const Catalog& catalog) const;

  std::string current;                   // an exercise's name, or empty
  std::map<std::string, Entry> entries;  // by name, also those that this book does not have

 private:
  explicit Progress(fs::path root) : root_(std::move(root)) {}
  static Progress read_or_back_up_damaged(const fs::path& root);

  fs::path root_;
};

}  // namespace runner
