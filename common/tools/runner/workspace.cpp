#include "workspace.hpp"

#include <fmt/core.h>

#include <cstdlib>

#include "machine.hpp"

namespace runner {

Words WorkspaceOptions::as_arguments() const {
  Words words = {"--book", book};
  if (!root.empty()) words = words + Words{"--root", root};
  if (device) words = words + Words{"--device", name_of(*device)};
  if (only_own_tree) words.emplace_back("--this-tree");
  return words;
}

Workspace::Workspace(const WorkspaceOptions& options)
    : options_(options),
      own_tree_(options.own_tree),
      root(fs::canonical(options.root.empty() ? own_tree_.source_folder : options.root)),
      catalog(Catalog::read(options.own_tree / (options.book + ".json"))) {
  if (options.device == Device::cpu && own_tree_.device == Device::gpu) {
    throw std::runtime_error(
        "the CPU device is not built here. `./workbook doctor` says what it needs; or "
        "configure with the cpu preset");
  }
  if (options.device != Device::gpu) return;
  for (const Api api : {Api::cuda, Api::opencl}) {
    const auto& list = targets(api).list;
    if (!list.empty() && list.back().device == Device::gpu) return;
  }
  throw std::runtime_error(fmt::format("--device gpu needs a GPU, and {}. See `./workbook doctor`",
                                       targets(Api::cuda).why_none));
}

Tree& Workspace::gpu_tree() {
  if (own_tree_.device == Device::gpu) return own_tree_;
  if (gpu_tree_) return *gpu_tree_;
  const fs::path folder = own_tree_.source_folder / "build" / "gpu";
  // Its catalogue and offers may be out of date.
  build_tree(own_tree_.source_folder, folder, own_tree_.cmake, {});
  gpu_tree_ = std::make_unique<Tree>(folder);
  return *gpu_tree_;
}

Targets Workspace::find_cuda_targets() {
  Targets found;
  if (own_tree_.device == Device::cpu) found.list.push_back({Device::cpu, &own_tree_});
  if (options_.device == Device::cpu) return found;
  if (!may_use_gpu_tree()) {
    found.why_none = "this build tree is for the CPU device";
  } else if (const auto problem = gpu_problem(find_cuda(probe(), false))) {
    found.why_none = problem->what;
  } else {
    try {
      found.list.push_back({Device::gpu, &gpu_tree()});
      return found;
    } catch (const std::runtime_error& error) {
      if (options_.device == Device::gpu) throw;
      found.why_none = "the CUDA toolkit does not work";
      fmt::print(stderr, "Going on without the GPU; `./workbook doctor` says why.\n");
    }
  }
  if (options_.device == Device::gpu) found.list.clear();
  return found;
}

Targets Workspace::find_opencl_targets() {
  const OpenClSetup setup = find_opencl(probe());
  if (setup.cpu.empty() && setup.gpu.empty()) {  // a driver that cannot start offers no device
    throw_if_machine_problem(machine_problem_of_run({}, own_tree_.folder, Api::opencl));
  }
  // The CUDA toolkit brings a second loader, and the two need not know the same drivers. The
  // recorder must use the one that programs get.
  if (!setup.loader.empty()) setenv("WORKBOOK_OPENCL_LOADER", setup.loader.c_str(), 1);
  Targets found{{}, "no OpenCL device was found"};
  if (!setup.cpu.empty()) found.list.push_back({Device::cpu, &own_tree_});
  if (!setup.gpu.empty() && options_.device != Device::cpu && may_use_gpu_tree()) {
    found.list.push_back({Device::gpu, &own_tree_});
  }
  return found;
}

const Targets& Workspace::targets(Api api) {
  if (targets_.count(api) == 0) {
    targets_[api] = api == Api::cuda ? find_cuda_targets() : find_opencl_targets();
  }
  return targets_.at(api);
}

std::string Workspace::gpu_obstacle(const Exercise& exercise) {
  const Catalog its_catalog = Catalog::read(gpu_tree().folder / (options_.book + ".json"));
  return its_catalog.select({exercise.id()}).at(0)->obstacle;
}

Targets Workspace::find_gpu_only_targets(const Exercise& exercise) {
  const Targets& cuda = targets(Api::cuda);
  if (cuda.list.empty() || cuda.list.back().device != Device::gpu) {
    const std::string why =
        options_.device == Device::cpu ? "--device cpu was given" : cuda.why_none;
    return {{}, "it runs only on an NVIDIA GPU, and " + why};
  }
  const std::string obstacle = gpu_obstacle(exercise);
  return obstacle.empty() ? Targets{{cuda.list.back()}, ""} : Targets{{}, obstacle};
}

const Targets& Workspace::targets(const Exercise& exercise) {
  if (!exercise.gpu_only) return targets(exercise.api);
  if (gpu_only_targets_.count(&exercise) == 0) {
    gpu_only_targets_[&exercise] = find_gpu_only_targets(exercise);
  }
  return gpu_only_targets_.at(&exercise);
}

void Workspace::prepare(const Exercises& exercises) {
  std::map<Tree*, Exercises> by_tree;
  for (const Exercise* exercise : exercises) {
    for (const Target& target : targets(*exercise).list) by_tree[target.tree].push_back(exercise);
  }
  for (const auto& [tree, its_exercises] : by_tree) tree->build(tree->test_targets(its_exercises));
}

std::string Workspace::shown(const fs::path& relative_to_root) const {
  const fs::path path = root / relative_to_root;
  const fs::path relative = path.lexically_relative(fs::current_path());
  return relative.string().rfind("../../..", 0) == 0 ? path : relative;
}

}  // namespace runner
