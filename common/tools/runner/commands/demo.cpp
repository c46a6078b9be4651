// `demo`
#include <fmt/core.h>

#include "commands.hpp"
#include "machine.hpp"
#include "programs.hpp"

namespace runner {

int demo(Workspace& workspace, const std::string& chapter_name, const fs::path& image) {
  const Chapter& chapter = workspace.catalog.chapter(chapter_name);
  if (!chapter.has_demo) throw std::runtime_error(chapter.name + " has no demo");
  const Target target = best_target(workspace, chapter.api);
  const std::string name = "demo-" + chapter.name;
  target.tree->build({name});
  sys::Command command(
      {target.tree->program(name), workspace.shown(fs::path("build") / "demo" / chapter.name)},
      sys::Output::inherit);
  if (!image.empty()) command.argv.push_back(image);
  // A demo takes the GPU when it sees one. Only the recorder can hide it.
  if (chapter.api == Api::opencl && target.device == Device::cpu &&
      !find_opencl(workspace.probe()).gpu.empty()) {
    target.tree->build(target.tree->offers.at("opencl").targets);
    command.environment = target.tree->opencl_environment(Device::cpu);
  }
  fmt::print("{}, on the {}\n", chapter.title, describe({target.device}));
  std::fflush(stdout);
  const sys::Outcome outcome = run_program(command);
  if (outcome.ok()) return exit_passed;
  throw_if_machine_problem(machine_problem_of_run(outcome, target.tree->folder, chapter.api));
  return outcome.end == sys::Outcome::End::exited && outcome.code == 2 ? exit_unusable
                                                                       : exit_failed;
}

}  // namespace runner
