// A configured build tree: one device's tools, and the way to build its targets.
#pragma once

#include <map>
#include <set>

#include "catalog.hpp"

namespace runner {

// A part of common/ that an exercise may use.
struct Offer {
  Words flags;    // -I and -D
  Words allows;   // the project's files and folders that may be included
  Words links;    // library files
  Words targets;  // what builds them
};

// Calls common/toolchain/build-tree, which also configures the tree if need be. It shows progress
// on standard error, and throws with the output of CMake or the compiler.
void build_tree(const fs::path& source_folder, const fs::path& folder, const std::string& cmake,
                const Words& targets);

class Tree {
 public:
  explicit Tree(fs::path build_folder);

  // Each target is built once in a run. Call it before any worker threads start.
  void build(const Words& targets);

  // What must be built before such a file can be compiled, and before these can be tested.
  Words tool_targets(Api api, const Words& uses) const;
  Words test_targets(const Exercises& exercises) const;

  // The compiler and flags for a file that uses these offers, and the libraries to link it with.
  Words compile_command(Api api, const Words& uses, bool warnings_are_errors) const;
  Words link_command(const Words& inputs, const Words& uses) const;

  // What makes OpenCL programs go through the recorder to one kind of device.
  std::map<std::string, std::string> opencl_environment(Device opencl_device) const;

  fs::path program(const std::string& name) const { return folder / "bin" / name; }
  fs::path tests_of(const Exercise& exercise) const {
    return folder / "lib" / ("tests-" + exercise.name + ".so");
  }

  fs::path folder;
  fs::path source_folder;
  Device device;
  std::string cmake;
  std::string ctest;
  std::map<std::string, Offer> offers;

 private:
  Words cuda_compile_, cuda_strict_, cuda_targets_, cxx_compile_, link_;
  std::set<std::string> built_;
};

}  // namespace runner
