// One run of the runner: the workbook's files, its build trees, and the devices at hand.
#pragma once

#include <memory>
#include <optional>

#include "catalog.hpp"
#include "hardware.hpp"
#include "tree.hpp"

namespace runner {

struct WorkspaceOptions {
  // Where this program was built.
  fs::path own_tree = fs::read_symlink("/proc/self/exe").parent_path().parent_path();
  fs::path root;  // empty: the sources of that tree
  std::string book = "workbook";
  std::optional<Device> device;  // empty: the GPU if one works
  bool only_own_tree = false;    // under plain CMake, where nothing else may be configured

  // For another program that parses them with workspace_options.hpp.
  Words as_arguments() const;
};

// Somewhere that answers can run.
struct Target {
  Device device;
  Tree* tree;
};

// The CPU device comes first, because its messages say more.
struct Targets {
  std::vector<Target> list;
  std::string why_none;
};

class Workspace {
 public:
  explicit Workspace(const WorkspaceOptions& options);

  // Probes, and configures the gpu tree, when first asked. Ask before any worker threads start.
  const Targets& targets(Api api);

  // Those of its API, less the CPU device and an unfit toolkit if it is GPU-only.
  const Targets& targets(const Exercise& exercise);

  // Why the gpu tree cannot build it, such as too old a toolkit; empty if it can.
  std::string gpu_obstacle(const Exercise& exercise);

  // Builds what these exercises' tests need, on every device that they will run on.
  void prepare(const Exercises& exercises);

  const WorkspaceOptions& options() const { return options_; }
  Tree& own_tree() { return own_tree_; }

  // Configured on demand; it needs nvcc but no card. Throws with CMake's output.
  Tree& gpu_tree();

  bool may_use_gpu_tree() const {
    return !options_.only_own_tree || own_tree_.device == Device::gpu;
  }
  fs::path probe() const { return own_tree_.program("device-probe"); }

  // A path of the workbook as the caller would type it.
  std::string shown(const fs::path& relative_to_root) const;

 private:
  Targets find_cuda_targets();
  Targets find_opencl_targets();
  Targets find_gpu_only_targets(const Exercise& exercise);

  WorkspaceOptions options_;
  Tree own_tree_;
  std::unique_ptr<Tree> gpu_tree_;
  std::map<Api, Targets> targets_;
  std::map<const Exercise*, Targets> gpu_only_targets_;

 public:
  const fs::path root;
  const Catalog catalog;
};

}  // namespace runner
