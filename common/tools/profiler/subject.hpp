// The code that is profiled or traced: an answer with its tests, or a program of the user's.
#pragma once

#include <sys/files.hpp>

#include "commands.hpp"

namespace profiler {

enum class Build { checked, optimised };

// How a run ended.
struct Run {
  sys::Outcome outcome;
  Records tests;  // empty for a program
  fs::path recording;
};

class Subject {
 public:
  using Environment = std::map<std::string, std::string>;

  // Throws, with the reason, for what the CPU device cannot run.
  Subject(Workspace& workspace, const SubjectOptions& options, const std::string& command);

  // Prints the compiler's messages, and returns false, if it does not build.
  bool build(Build build);

  // Runs what was built last. `variable` is one of cpu_device/recording.hpp, or null for no
  // recording. An exercise's tests stop at their first failure unless the build is optimised. A
  // program's output goes to standard error the first time, and nowhere after that.
  Run run(const char* variable, Environment environment = {});

  const Exercise* exercise() const { return exercise_; }  // null for a program
  int seed() const { return seed_; }
  std::string title() const;
  std::string short_name() const;  // for a file's name

  // Where the relative paths of a recording start.
  fs::path folder() const { return exercise_ != nullptr ? workspace_.root : fs::current_path(); }

  // The command line that runs this again with these options, quoted for a shell.
  std::string command_line(const Words& options) const;

 private:
  void choose_exercise(const SubjectOptions& options);
  void choose_program(const SubjectOptions& options);

  Workspace& workspace_;
  std::string command_;
  Target target_;
  sys::TempDir scratch_;
  const Exercise* exercise_ = nullptr;
  bool is_solution_ = false;
  int seed_ = 1;
  RunOptions program_;
  Build build_ = Build::checked;
  fs::path built_;
  int runs_ = 0;
};

}  // namespace profiler
