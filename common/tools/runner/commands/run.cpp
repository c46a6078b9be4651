// `run`: builds a CUDA program of the user's, and runs it.
#include <fmt/core.h>

#include <cpu_device/checks.hpp>
#include <sys/files.hpp>
#include <sys/text.hpp>

#include "commands.hpp"
#include "machine.hpp"
#include "programs.hpp"

namespace runner {

int run(Workspace& workspace, const RunOptions& options) {
  if (options.file.extension() != ".cu") {
    throw std::runtime_error(options.file.string() + " is not a .cu file");
  }
  const Target target = best_target(workspace, Api::cuda);
  Tree& tree = *target.tree;
  Words uses;
  for (const char* offer : {"cuda", "cuda_check", "cufft", "dmem"}) {
    if (tree.offers.count(offer) > 0) uses.emplace_back(offer);  // a handout may lack some
  }
  // The operations take a while to build, so a program that cannot see them does not wait for that.
  if (tree.offers.count("dmem_operations") > 0 &&
      sys::contains(sys::read_text(options.file), "dmem/dmem.hpp")) {
    uses.emplace_back("dmem_operations");
  }
  tree.build(tree.tool_targets(Api::cuda, uses));

  const sys::TempDir folder(tree.folder / "programs");
  const fs::path object = folder.path() / "program.o";
  const fs::path program = folder.path() / options.file.stem();
  std::map<std::string, std::string> environment = {
      {cpu_device::allow_variable, sys::join(options.allowed, ",")}};
  if (options.unchecked) environment[cpu_device::unchecked_variable] = "1";
  for (const Words& step : {tree.compile_command(Api::cuda, uses, false) +
                                Words{"-w", "-o", object, "-c", options.file},
                            tree.link_command({"-o", program, object}, uses)}) {
    sys::Command build(step, sys::Output::to_stderr);
    build.environment = environment;
    const sys::Outcome built = sys::run(build);
    if (built.ok()) continue;
    throw_if_machine_problem(machine_problem_of_build(built, folder.path()));
    return exit_failed;
  }

  if (target.device == Device::gpu) {
    fmt::print(stderr, "Running on the gpu. With --device cpu, every access is checked.\n");
  }
  sys::Command command(Words{program} + options.arguments, sys::Output::inherit);
  command.environment = environment;
  const sys::Outcome outcome = run_program(command);
  if (outcome.ok()) return exit_passed;
  throw_if_machine_problem(machine_problem_of_run(outcome, folder.path(), Api::cuda));
  return exit_failed;
}

}  // namespace runner
