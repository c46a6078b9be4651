// The commands that hand over to another program of common/tools.
#include <fmt/core.h>
#include <unistd.h>

#include <cstdlib>

#include "commands.hpp"
#include "programs.hpp"

namespace runner {
namespace {

// Throws if a handout has left out this folder, which `command` needs.
void require_part(const Tree& tree, const fs::path& folder, const std::string& command) {
  if (fs::exists(tree.source_folder / folder)) return;
  throw std::runtime_error(
      fmt::format("`{}` needs {}, which is not part of this handout", command, folder.string()));
}

// Python takes this process's place, so that it gets the signals.
[[noreturn]] void run_python(const Tree& tree, const fs::path& program, const std::string& command,
                             const Words& arguments) {
  require_part(tree, program, command);
  const char* python = std::getenv("WORKBOOK_PYTHON");  // the one that set-up found fit
  Words words = Words{python != nullptr ? python : "python3", "-E",     "-B",
                      tree.source_folder / program,           "--tree", tree.folder} +
                arguments;
  std::vector<char*> argv;
  for (std::string& word : words) argv.push_back(word.data());
  argv.push_back(nullptr);
  execvp(argv[0], argv.data());
  throw std::runtime_error(fmt::format("`{}` needs python3, version 3.10 or later", command));
}

}  // namespace

int run_tool(Tree& tree, const std::string& command, const Words& arguments) {
  const std::string name = "workbook-" + command;
  tree.build({name});
  const sys::Outcome outcome =
      run_program(sys::Command(Words{tree.program(name)} + arguments, sys::Output::inherit));
  const bool has_verdict = outcome.end == sys::Outcome::End::exited && outcome.code <= exit_failed;
  return has_verdict ? outcome.code : exit_unusable;
}

int bench(Workspace& workspace, const Words& arguments) {
  require_part(workspace.own_tree(), "common/tools/bench", "bench");
  return run_tool(*best_target(workspace, Api::cuda).tree, "bench", arguments);
}

int selftest(Workspace& workspace, const Words& arguments) {
  require_part(workspace.own_tree(), "common/tools/author", "selftest");
  require_part(workspace.own_tree(), "solutions", "selftest");
  return run_tool(workspace.own_tree(), "selftest", workspace.options().as_arguments() + arguments);
}

int classroom(Workspace& workspace, const std::string& command, const Words& arguments) {
  const auto device = workspace.options().device;
  const Words on_device = device ? Words{"--device", name_of(*device)} : Words{};
  run_python(workspace.own_tree(), "common/tools/classroom", command,
             Words{command} + on_device + arguments);
}

int new_exercise(Workspace& workspace, const Words& arguments) {
  run_python(workspace.own_tree(), "common/tools/author/new/new.py", "new", arguments);
}

}  // namespace runner
