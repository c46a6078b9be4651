#include "progress.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <sys/files.hpp>

#include "json.hpp"
#include "learner_files.hpp"

namespace runner {
namespace {

constexpr int progress_format = 1;

fs::path progress_file(const fs::path& root) { return root / ".workbook" / "progress.json"; }

fs::path progress_lock(const fs::path& root) { return root / ".workbook" / "progress.lock"; }

void parse_into(Progress& progress, const fs::path& file) {
  const Json json = Json::parse(sys::read_file(file));
  if (json.at("format").get<int>() > progress_format) {
    throw std::runtime_error(file.string() +
                             " was written by a newer workbook than this one. Update the workbook");
  }
  progress.current = json.at("current");
  for (const auto& [name, entry] : json.at("exercises").get_ref<const Json::object_t&>()) {
    progress.entries[name] = {entry.value("passed", ""), entry.value("hints_seen", 0),
                              entry.value("postponed", false), entry.value("skipped", false)};
  }
}

std::string serialize(const Progress& progress) {
  Json exercises = Json::object();
  for (const auto& [name, entry] : progress.entries) {
    exercises[name] = {{"passed", entry.passed_fingerprint},
                       {"hints_seen", entry.hints_seen},
                       {"postponed", entry.postponed},
                       {"skipped", entry.skipped}};
  }
  return to_text(
      {{"format", progress_format}, {"current", progress.current}, {"exercises", exercises}});
}

}  // namespace

const char* name_of(ExerciseState state) {
  constexpr const char* names[] = {"pending", "passed", "postponed", "skipped"};
  return names[static_cast<int>(state)];
}

// 64-bit FNV-1a, because std::hash may change between releases and this is stored. Line endings and
// a byte-order mark are left out: git and editors change them on their own.
std::string fingerprint(const fs::path& file) {
  std::uint64_t hash = 0xcbf29ce484222325;
  try {
    for (const unsigned char byte : sys::read_text(file)) {
      hash = (hash ^ byte) * 0x100000001b3;
    }
  } catch (const std::system_error&) {
    return "";
  }
  return fmt::format("{:016x}", hash);
}

// Only under the lock: another runner may be replacing the damaged file with a good one.
Progress Progress::read_or_back_up_damaged(const fs::path& root) {
  try {
    Progress progress(root);
    if (fs::exists(progress_file(root))) parse_into(progress, progress_file(root));
    return progress;
  } catch (const Json::exception&) {
    const fs::path copy = back_up(root, progress_file(root));
    fs::remove(progress_file(root));
    fmt::print(stderr,
               "The progress file was damaged, and is now {}. Your answers are untouched; "
               "`./workbook check --all` earns your passes back.\n",
               copy.string());
    return Progress(root);
  }
}

Progress Progress::load(const fs::path& root) {
  if (!fs::exists(progress_file(root))) return Progress(root);
  const sys::FileLock lock(progress_lock(root));
  return read_or_back_up_damaged(root);
}

Progress Progress::load_unchanged(const fs::path& root) {
  Progress progress(root);
  try {
    if (fs::exists(progress_file(root))) parse_into(progress, progress_file(root));
    return progress;
  } catch (const Json::exception&) {
    fmt::print(stderr, "{} is damaged; `./workbook check --all` earns your passes back.\n",
               progress_file(root).string());
    return Progress(root);
  }
}

void Progress::update(const fs::path& root, const std::function<void(Progress&)>& change) {
  const sys::FileLock lock(progress_lock(root));
  Progress progress = read_or_back_up_damaged(root);
  change(progress);
  write_learner_file(root, progress_file(""), serialize(progress));
}

ExerciseState Progress::state_of(const Exercise& exercise) const {
  const auto found = entries.find(exercise.name);
  if (found == entries.end()) return ExerciseState::pending;
  const Entry& entry = found->second;
  if (!entry.passed_fingerprint.empty() &&
      entry.passed_fingerprint == fingerprint(root_ / exercise.file)) {
    return ExerciseState::passed;
  }
  if (entry.skipped) return ExerciseState::skipped;
  return entry.postponed ? ExerciseState::postponed : ExerciseState::pending;
}

const Exercise* Progress::next(const Catalog& catalog) const {
  Exercises order = catalog.all();
  std::rotate(order.begin(),
              std::find_if(order.begin(), order.end(),
                           [&](const Exercise* exercise) { return exercise->name == current; }),
              order.end());
  for (const ExerciseState wanted : {ExerciseState::pending, ExerciseState::postponed}) {
    for (const Exercise* exercise : order) {
      if (state_of(*exercise) == wanted) return exercise;
    }
  }
  return nullptr;
}

}  // namespace runner
