#include "compile.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cpu_device/checks.hpp>
#include <set>
#include <sys/files.hpp>
#include <sys/process.hpp>
#include <sys/text.hpp>

#include "machine.hpp"
#include "symbols.hpp"
#include "tool_output.hpp"

namespace runner {
namespace {

constexpr std::size_t most_warning_lines = 12;

// A compiler that is killed, as after a save in watch mode, cannot remove its own.
sys::TempDir folder_for_temporaries(const fs::path& output_folder) {
  try {
    return sys::TempDir();
  } catch (const std::system_error&) {
    throw_if_machine_problem(machine_problem_of_build({}, output_folder));
    throw;
  }
}

sys::Outcome run_tool(const Words& words, const fs::path& root, const fs::path& output_folder) {
  sys::Command command(words);
  command.directory = root;
  command.environment["LC_ALL"] = "C";  // we read some of what the tools say
  const sys::TempDir scratch = folder_for_temporaries(output_folder);
  command.environment["TMPDIR"] = scratch.path();
  command.time_limit_seconds = 120;
  sys::Outcome outcome = sys::run(command);
  if (outcome.ok()) return outcome;
  throw_if_machine_problem(machine_problem_of_build(outcome, output_folder));
  if (outcome.end == sys::Outcome::End::timed_out) outcome.output += "The compiler never finished.";
  return outcome;
}

// With -g, gdb can show the variables of the host code.
Words compile_command_for(const Tree& tree, const Exercise& exercise, bool warnings_are_errors) {
  return tree.compile_command(exercise.api, exercise.uses, warnings_are_errors) + Words{"-g"};
}

bool is_under(const fs::path& path, const fs::path& folder) {
  const fs::path relative = path.lexically_relative(fs::weakly_canonical(folder));
  return !relative.empty() && *relative.begin() != "..";
}

// The prerequisites in a compiler's dependency file.
Words included_files(const std::string& rule) {
  std::string text = sys::replace_all(rule.substr(rule.find(':') + 1), "\\\n", " ");
  text = sys::replace_all(sys::replace_all(text, "\\#", "#"), "$$", "$");
  text = sys::replace_all(sys::replace_all(text, "\n", " "), "\\ ", "\n");
  Words files;
  for (const std::string& word : sys::split(text, ' ')) {
    if (!word.empty()) files.push_back(sys::replace_all(word, "\n", " "));
  }
  return files;
}

// A compiler or a library may be installed inside the workbook's folder, by conda for example.
bool is_project_file(const fs::path& file, const fs::path& root) {
  if (!is_under(file, root)) return false;
  const fs::path relative = file.lexically_relative(fs::weakly_canonical(root));
  const fs::path top = *relative.begin();
  return top == "common" || top == "chapters" || top == "tests" ||
         !sys::contains(relative.string(), "/include");
}

// Empty if every file of the project that the answer includes is one that it may.
std::string forbidden_include(const Tree& tree, const fs::path& root, const Answer& answer,
                              const fs::path& rule_file) {
  Words allowed = {root / answer.source, root / answer.exercise->include,
                   tree.source_folder / "build" / "conda"};
  for (const std::string& name : answer.exercise->uses)
    allowed = allowed + tree.offers.at(name).allows;
  for (const std::string& name : included_files(sys::read_file(rule_file))) {
    const fs::path file = fs::weakly_canonical(root / name);
    const auto holds_file = [&](const fs::path& folder) { return is_under(file, folder); };
    if ((is_project_file(file, root) || is_project_file(file, tree.source_folder)) &&
        std::none_of(allowed.begin(), allowed.end(), holds_file)) {
      return file;
    }
  }
  return "";
}

}  // namespace

fs::path build_folder(const Tree& tree, const Answer& answer) {
  return tree.folder / "answers" / answer.exercise->name / answer.label;
}

void precompile_headers(const Tree& tree, const Exercises& exercises) {
  if (tree.device != Device::cpu) return;
  std::set<Words> commands;
  for (const Exercise* exercise : exercises) {
    if (exercise->api != Api::cuda || exercise->gpu_only) continue;
    Words command = compile_command_for(tree, *exercise, false);
    const auto is_folder = [](const std::string& word) { return sys::starts_with(word, "-I"); };
    command.erase(std::remove_if(command.begin(), command.end(), is_folder), command.end());
    commands.insert(command);
  }
  const sys::TempDir folder;
  sys::write_file(folder.path() / "empty.cu", "");
  for (const Words& command : commands)
    run_tool(command + Words{"-ptx", "empty.cu"}, folder.path(), folder.path());
}

Compiled compile(const Tree& tree, const fs::path& root, const Answer& answer) {
  const Exercise& exercise = *answer.exercise;
  if (!fs::is_regular_file(root / answer.source)) {
    return {{},
            fmt::format("{} is missing. `./workbook reset {}` brings the starter back.",
                        answer.source.string(), exercise.name)};
  }
  if (sys::contains(sys::read_file(root / answer.source), {"\0", 1})) {
    return {{},
            fmt::format("{} has zero bytes in it, as files saved as UTF-16 do. Save it as UTF-8.",
                        answer.source.string())};
  }
  const fs::path folder = build_folder(tree, answer);
  const fs::path object = folder / "answer.o";
  const fs::path rule = folder / "answer.d";
  const fs::path library = folder / "answer.so";
  fs::create_directories(folder);

  const sys::Outcome compiled =
      run_tool(compile_command_for(tree, exercise, answer.warnings_are_errors) +
                   Words{"-I" + (root / exercise.include).string(), "-MD", "-MF", rule, "-MT",
                         "answer", "-o", object, "-c", answer.source},
               root, folder);
  if (!compiled.ok()) {
    return {{},
            explain_compile_error(compiled.output),
            tree.device == Device::cpu && compiled.code == cpu_device::unsupported_exit_status};
  }
  if (const std::string file = forbidden_include(tree, root, answer, rule); !file.empty()) {
    return {{}, fmt::format("It includes {}, which this exercise may not use.", file)};
  }
  // It shows only namespace exercise, so that it cannot stand in for a function of the harness.
  const fs::path exports = tree.source_folder / "common/tools/runner/answer.map";
  const sys::Outcome linked = run_tool(
      tree.link_command(
          {"-shared", "-Xlinker", "--version-script=" + exports.string(), "-o", library, object},
          exercise.uses),
      root, folder);
  if (!linked.ok()) return {{}, explain_link_error(linked.output)};
  if (const Words names = forbidden_symbols(tree, exercise, symbols_of(library)); !names.empty()) {
    return {{},
            "It uses what this exercise does not offer, such as a part of the tests or of the "
            "device:\n  " +
                first_lines(sys::join(names, "\n  "), most_warning_lines)};
  }
  return {library, first_lines(compiled.output, most_warning_lines)};
}

}  // namespace runner
