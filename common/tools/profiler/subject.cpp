#include "subject.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cpu_device/checks.hpp>
#include <cstdlib>
#include <sys/protocol.hpp>
#include <sys/text.hpp>

#include "commands/programs.hpp"
#include "failed_seed.hpp"
#include "limits.hpp"
#include "machine.hpp"
#include "terminal.hpp"

namespace profiler {
namespace {

// Kernels are slower while they are recorded.
constexpr int recording_slowdown = 3;

// The file of an exercise names that exercise, as it does for every other command.
bool names_program(const Workspace& workspace, const Words& words) {
  if (words.empty() || !is_source_file(words[0])) return false;
  const fs::path file = words[0];
  const auto& all = workspace.catalog.exercises;
  return std::none_of(all.begin(), all.end(), [&](const Exercise& exercise) {
    return fs::exists(file)
               ? fs::weakly_canonical(file) == fs::weakly_canonical(workspace.root / exercise.file)
               : file.filename() == exercise.file.filename();
  });
}

std::string shell_word(const std::string& word) {
  const auto is_plain = [](unsigned char c) {
    return std::isalnum(c) != 0 || sys::contains("_-+=.,/:@", std::string(1, c));
  };
  if (!word.empty() && std::all_of(word.begin(), word.end(), is_plain)) return word;
  return "'" + sys::replace_all(word, "'", R"('\'')") + "'";
}

}  // namespace

Subject::Subject(Workspace& workspace, const SubjectOptions& options, const std::string& command)
    : workspace_(workspace),
      command_(command),
      target_(best_target(workspace, Api::cuda)),
      scratch_(target_.tree->folder / "programs"),
      program_(options.program) {
  if (names_program(workspace, options.words)) {
    choose_program(options);
  } else {
    choose_exercise(options);
  }
}

void Subject::choose_program(const SubjectOptions& options) {
  if (options.solution || options.seed || options.trial)
    throw std::runtime_error("--solution, --seed and --trial are for exercises, not for files");
  const auto rest = std::find_if_not(options.words.begin(), options.words.end(),
                                     [](const std::string& word) { return is_source_file(word); });
  program_.files.assign(options.words.begin(), rest);
  program_.arguments.insert(program_.arguments.begin(), rest, options.words.end());
  for (const fs::path& file : program_.files) {
    if (!fs::is_regular_file(file))
      throw std::runtime_error(fmt::format("there is no file '{}'", file.string()));
  }
}

void Subject::choose_exercise(const SubjectOptions& options) {
  const Words ids(options.words.begin(), options.words.begin() + !options.words.empty());
  exercise_ = &one_exercise(workspace_, ids);
  const Words for_programs = program_.arguments + program_.include_folders + program_.macros +
                             program_.library_folders + program_.libraries;
  if (options.words.size() > 1 || !for_programs.empty()) {
    throw std::runtime_error(fmt::format(
        "`{}` takes one exercise; arguments, -I, -D, -L and -l are for a program of your own",
        command_));
  }
  if (exercise_->api != Api::cuda) {
    throw std::runtime_error(fmt::format("`{}` is for CUDA code, and {} is an OpenCL exercise",
                                         command_, exercise_->name));
  }
  if (exercise_->gpu_only) {
    throw std::runtime_error(
        fmt::format("`{}` runs on the CPU device, and {} needs a GPU", command_, exercise_->name));
  }
  is_solution_ = options.solution;
  if (is_solution_ && !fs::exists(workspace_.root / exercise_->solution))
    throw std::runtime_error("this workbook has no solution for " + exercise_->name);
  seed_ = options.seed.value_or(failed_seed(workspace_.root, *exercise_).value_or(1));
  workspace_.prepare({exercise_});
}

bool Subject::build(Build build) {
  build_ = build;
  program_.unchecked = build == Build::optimised;
  if (exercise_ == nullptr) {
    built_ = scratch_.path() / program_.files[0].stem();
    return build_program(*target_.tree, program_, built_);
  }
  if (program_.unchecked) setenv(cpu_device::unchecked_variable, "1", 1);
  const Compiled compiled =
      compile(*target_.tree, workspace_.root,
              {exercise_, is_solution_ ? exercise_->solution : exercise_->file,
               scratch_.path() / "answer"});
  unsetenv(cpu_device::unchecked_variable);
  built_ = compiled.library;
  if (built_.empty()) fmt::print(stderr, "{}", indented(compiled.messages));
  return !built_.empty();
}

Run Subject::run(const char* variable, Environment environment) {
  const fs::path folder = scratch_.path() / fmt::format("run-{}", ++runs_);
  Run run{{}, {}, folder / "recording"};
  sys::write_file(run.recording, "");
  if (variable != nullptr) environment[variable] = run.recording;
  if (build_ == Build::optimised) environment[cpu_device::unchecked_variable] = "1";
  if (exercise_ == nullptr) {
    sys::Command command(Words{built_} + program_.arguments,
                         runs_ == 1 ? sys::Output::to_stderr : sys::Output::capture);
    command.environment = environment;
    run.outcome = runs_ == 1 ? run_program(command) : sys::run(command);
  } else {
    sys::Command command = test_command(target_, *exercise_, built_, folder, seed_);
    if (build_ == Build::checked) {  // as `check` runs them
      command.argv.emplace_back("--abort");
      environment[sys::protocol::picture_variable] = "1";
    }
    if (variable != nullptr) {
      environment[sys::protocol::time_limit_variable] =
          std::to_string(recording_slowdown * time_limit_seconds());
      command.time_limit_seconds *= recording_slowdown;
    }
    command.environment.merge(environment);
    run.outcome = sys::run(command);
    run.tests = read_records(folder);
  }
  if (!run.outcome.ok())
    throw_if_machine_problem(machine_problem_of_run(run.outcome, folder, Api::cuda));
  return run;
}

std::string Subject::title() const {
  if (exercise_ == nullptr) return program_.files[0];
  return exercise_->id() + (is_solution_ ? ", the solution" : "");
}

std::string Subject::short_name() const {
  if (exercise_ == nullptr) return program_.files[0].stem();
  return exercise_->name + (is_solution_ ? "-solution" : "");
}

std::string Subject::command_line(const Words& options) const {
  Words words = {"./workbook", command_};
  if (exercise_ != nullptr) {
    words = words + Words{exercise_->name, "--seed", std::to_string(seed_)};
    if (is_solution_) words.emplace_back("--solution");
  }
  words.insert(words.end(), program_.files.begin(), program_.files.end());
  for (const auto& [flag, values] : {std::pair{"-I", &program_.include_folders},
                                     {"-D", &program_.macros},
                                     {"-L", &program_.library_folders},
                                     {"-l", &program_.libraries}}) {
    for (const std::string& value : *values) words = words + Words{flag, value};
  }
  words = words + options;
  if (!program_.arguments.empty()) words = words + Words{"--"} + program_.arguments;
  std::transform(words.begin(), words.end(), words.begin(), shell_word);
  return sys::join(words, " ");
}

}  // namespace profiler
