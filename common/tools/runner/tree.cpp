#include "tree.hpp"

#include <algorithm>
#include <cstdlib>
#include <sys/files.hpp>
#include <sys/process.hpp>

#include "json.hpp"
#include "machine.hpp"

namespace runner {

void build_tree(const fs::path& source_folder, const fs::path& folder, const std::string& cmake,
                const Words& targets) {
  // The script configures the workbook that it lies in, which may be a copy of this one.
  const fs::path script = source_folder / "common/toolchain/build-tree";
  sys::Command command(Words{"sh", script, folder} + targets, sys::Output::capture_stdout);
  command.environment["CMAKE_COMMAND"] = cmake;
  const sys::Outcome outcome = sys::run(command);
  if (outcome.ok()) return;
  throw_if_machine_problem(machine_problem_of_build(outcome, folder));
  const std::string failure = targets.empty() ? "CMake cannot configure " + folder.string()
                                              : "the workbook's own code did not build";
  throw std::runtime_error(failure + ":\n" + outcome.output);
}

Tree::Tree(fs::path build_folder) : folder(std::move(build_folder)) {
  const Json json = Json::parse(sys::read_file(folder / "toolchain.json"));
  const Json& tools = json.at("tools");
  source_folder = tools.at("source_dir").get<std::string>();
  device = tools.at("device") == "cpu" ? Device::cpu : Device::gpu;
  cmake = tools.at("cmake");
  ctest = tools.at("ctest");
  cuda_compile_ = tools.at("cuda_compile").get<Words>();
  cuda_strict_ = tools.at("cuda_strict").get<Words>();
  cuda_targets_ = tools.at("cuda_targets").get<Words>();
  cxx_compile_ = tools.at("cxx_compile").get<Words>();
  link_ = tools.at("link").get<Words>();

  // Naming one of the compiler's own folders again would upset their order.
  const Words implicit = tools.at("system_includes").get<Words>();
  for (const Json& entry : json.at("offers")) {
    Offer& offer = offers[entry.at("name")] = {{},
                                               entry.at("allows").get<Words>(),
                                               entry.at("links").get<Words>(),
                                               entry.at("targets").get<Words>()};
    for (const std::string& path : entry.at("includes").get<Words>()) {
      if (std::count(implicit.begin(), implicit.end(), path) == 0)
        offer.flags.push_back("-I" + path);
    }
    for (const std::string& name : entry.at("defines").get<Words>())
      offer.flags.push_back("-D" + name);
  }
}

void Tree::build(const Words& targets) {
  Words wanted;
  for (const std::string& target : targets) {
    if (built_.count(target) == 0) wanted.push_back(target);
  }
  if (wanted.empty()) return;
  build_tree(source_folder, folder, cmake, wanted);
  built_.insert(wanted.begin(), wanted.end());
}

Words Tree::tool_targets(Api api, const Words& uses) const {
  Words targets = api == Api::cuda ? cuda_targets_ : Words{};
  for (const std::string& name : uses) targets = targets + offers.at(name).targets;
  return targets;
}

Words Tree::test_targets(const Exercises& exercises) const {
  Words targets = {"exercise-host"};
  for (const Exercise* exercise : exercises) {
    targets =
        targets + tool_targets(exercise->api, exercise->uses) + Words{"tests-" + exercise->name};
  }
  return targets;
}

Words Tree::compile_command(Api api, const Words& uses, bool warnings_are_errors) const {
  Words command = api == Api::cuda ? cuda_compile_ : cxx_compile_;
  if (warnings_are_errors) command = command + (api == Api::cuda ? cuda_strict_ : Words{"-Werror"});
  for (const std::string& name : uses) command = command + offers.at(name).flags;
  return command;
}

Words Tree::link_command(const Words& inputs, const Words& uses) const {
  Words command = link_ + inputs;
  for (const std::string& name : uses) {
    for (const std::string& library : offers.at(name).links) {
      command = command +
                Words{library, "-Xlinker", "-rpath", "-Xlinker", fs::path(library).parent_path()};
    }
  }
  return command;
}

std::map<std::string, std::string> Tree::opencl_environment(Device opencl_device) const {
  std::string path = folder / "recorder";
  if (const char* rest = std::getenv("LD_LIBRARY_PATH")) path += std::string(":") + rest;
  return {{"LD_LIBRARY_PATH", path}, {"WORKBOOK_OPENCL_DEVICE", name_of(opencl_device)}};
}

}  // namespace runner
