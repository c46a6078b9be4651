// workbook-profiler profile|trace [OPTION...] [ID | FILE... [ARGUMENT...]] [-- ARGUMENT...]
#include <fmt/core.h>

#include <algorithm>
#include <sys/text.hpp>

#include "commands.hpp"
#include "machine.hpp"
#include "program_options.hpp"
#include "workspace_options.hpp"

namespace {

using namespace profiler;

void add_subject_options(CLI::App& app, SubjectOptions& what) {
  app.add_option("ID", what.words,
                 "An exercise, your next by default; or .cu and .cpp files, and their arguments");
  app.add_flag("--solution", what.solution, "The exercise's solution instead of your answer");
  app.add_option("--seed", what.seed, "The tests' inputs; by default, as in the last failed check")
      ->check(CLI::Range(0, 2147483647));
  app.add_option("--trial", what.trial, "Which of the tests' trials, counted from 1")
      ->check(CLI::Range(1, 2147483647));
  add_build_options(app, what.program);
}

void add_profile_options(CLI::App& app, ProfileOptions& options) {
  app.add_flag("--json", options.json, "Print only JSON");
  // The name keeps a slip from replacing a source file.
  app.add_option("--page", options.page, "Where to write the page; by default, in build/report")
      ->check([](const std::string& name) {
        return std::string(fs::path(name).extension() == ".html" ? "" : "it must end in .html");
      });
}

void add_trace_options(CLI::App& app, TraceOptions& options) {
  const auto check_coordinates = [](const std::string& text) {
    const Words numbers = sys::split(text + ",", ',');
    const auto is_number = [](const std::string& word) {
      return !word.empty() && word.size() <= 10 &&
             word.find_first_not_of("0123456789") == std::string::npos;
    };
    const bool is_fine =
        numbers.size() <= 3 && std::all_of(numbers.begin(), numbers.end(), is_number);
    return std::string(is_fine ? "" : "give N, X,Y or X,Y,Z, as in 3,1");
  };
  app.add_option("--kernel", options.kernel, "A launch of the kernel with this name");
  app.add_option("--launch", options.launch, "Which launch, counted from 1")
      ->check(CLI::Range(1, 2147483647));
  app.add_option("--block", options.block, "The block, as N, X,Y or X,Y,Z")
      ->check(check_coordinates);
  CLI::Option* thread = app.add_option("--thread", options.thread, "The thread of it, likewise")
                            ->check(check_coordinates);
  app.add_option("--warp", options.warp, "A whole warp of the block, counted from 0")
      ->check(CLI::Range(0, 31))
      ->excludes(thread);
  app.add_flag("--all", options.all, "Show every turn of every loop, and every lane");
}

}  // namespace

int main(int argc, char** argv) {
  const bool is_trace = argc > 1 && argv[1] == std::string_view("trace");
  CLI::App app(is_trace ? "Follows one thread or warp of a kernel, line by line."
                        : "Counts what each line of a kernel costs, without a GPU.",
               is_trace ? "./workbook trace" : "./workbook profile");
  WorkspaceOptions workspace_options;
  SubjectOptions what;
  ProfileOptions profile_options;
  TraceOptions trace_options;
  char** const end = argv + argc;
  char** const dashes = std::find(argv, end, std::string_view("--"));
  try {
    add_subject_options(app, what);
    if (is_trace) {
      add_trace_options(app, trace_options);
    } else {
      add_profile_options(app, profile_options);
    }
    add_workspace_options(app, workspace_options);
    app.get_option("--device")->group("");
    app.parse(std::max(1, static_cast<int>(dashes - argv) - 1), argv + 1);
    if (dashes != end) what.program.arguments.assign(dashes + 1, end);
    if (workspace_options.device == Device::gpu) {
      throw std::runtime_error(
          is_trace ? "`trace` runs on the CPU device. On a GPU, cuda-gdb steps through a kernel"
                   : "`profile` runs on the CPU device. On a GPU, use Nsight Compute (ncu)");
    }
    workspace_options.device = Device::cpu;
    Workspace workspace(workspace_options);
    return is_trace ? trace(workspace, what, trace_options)
                    : profile(workspace, what, profile_options);
  } catch (const CLI::ExtrasError&) {
    fmt::print(stderr,
               "workbook: '{}' was not expected. `{} --help` shows the usage, and a program's own "
               "options follow --\n",
               app.remaining().front(), app.get_name());
    return exit_unusable;
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? exit_passed : exit_unusable;
  } catch (const std::exception& error) {
    std::fflush(stdout);
    const std::string problem = machine_problem_of(error);
    fmt::print(stderr, "workbook: {}\n", problem.empty() ? error.what() : problem);
    return exit_unusable;
  }
}
