// The command line of `./workbook`.
#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>

#include "commands/table.hpp"
#include "limits.hpp"
#include "machine.hpp"

namespace {

using namespace runner;

void declare(CLI::App& app, Arguments& arguments) {
  app.fallthrough();
  app.require_subcommand(0, 1);
  app.footer(
      "An ID is CHAPTER/NAME, NAME, or a chapter's folder name or number.\n"
      "Exit status: 0 all passed, 1 something failed, 2 wrong usage or environment.");
  add_workspace_options(app, arguments.workspace);
  for (const Command& command : command_table) {
    CLI::App& subcommand = *app.add_subcommand(command.name, command.summary);
    if (*command.summary == '\0') subcommand.group("");
    command.declare(subcommand, arguments);
  }
}

const Command& chosen_command(const CLI::App& app) {
  for (const Command& command : command_table) {
    if (app.got_subcommand(command.name)) return command;
  }
  return command_table[0];
}

int run_command(const Command& command, Arguments& arguments) {
  // Only the options of `run` turn checks off. Left in a shell, these would let mistakes pass.
  unsetenv(cpu_device::allow_variable);
  unsetenv(cpu_device::unchecked_variable);
  time_limit_seconds();  // refuses a bad value before anything is built
  Workspace workspace(arguments.workspace);
  return command.run(workspace, arguments);
}

}  // namespace

int main(int argc, char** argv) {
  CLI::App app(
      "A workbook for GPU image processing.\nWith no command, it watches your next exercise.",
      "./workbook");
  Arguments arguments;
  declare(app, arguments);
  char** const end = argv + argc;
  char** const dashes = std::find(argv, end, std::string_view("--"));
  try {
    app.parse(static_cast<int>(dashes - argv), argv);
    const Command& command = chosen_command(app);
    arguments.command = command.name;
    if (dashes != end && arguments.command != "run" && command.run != to_profiler)
      throw std::runtime_error("only `run`, `profile` and `trace` take arguments after --");
    if (dashes != end) arguments.run.arguments.assign(dashes + 1, end);
    return run_command(command, arguments);
  } catch (const CLI::ExtrasError&) {
    fmt::print(stderr, "workbook: '{}' was not expected; `./workbook {}--help` shows the usage\n",
               app.remaining(true).front(),
               app.get_subcommands().empty() ? "" : app.get_subcommands()[0]->get_name() + " ");
    return exit_unusable;
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? exit_passed : exit_unusable;
  } catch (const std::exception& error) {
    std::fflush(stdout);
    const std::string problem = machine_problem_of(error);
    fmt::print(stderr, "workbook: {}\n", problem.empty() ? error.what() : problem);
    if (!problem.empty())
      fmt::print(stderr, "This is trouble with the machine, so there is no verdict.\n");
    return exit_unusable;
  }
}
