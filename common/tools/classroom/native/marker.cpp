// workbook-marker prepare ID...                  builds the tests, and says where each can run
// workbook-marker compile ID                     makes answer.so from the file under exercises/
// workbook-marker run ID DEVICE SEED             tests answer.so, by the tickets that it was given
//
// The last two work in the current folder, inside the sandbox. Each prints one JSON object, of
// which grading believes only the receipts. Its `machine_problem`, unless empty, says that the step
// failed for want of disk, memory or processes.
#include <fmt/core.h>
#include <sys/prctl.h>

#include <sys/files.hpp>

#include "compile.hpp"
#include "execute.hpp"
#include "json.hpp"
#include "machine.hpp"
#include "symbols.hpp"

namespace {

using namespace runner;

Json prepare(const Words& ids) {
  WorkspaceOptions options;
  options.only_own_tree = true;
  Workspace workspace(options);
  const Exercises exercises = workspace.catalog.select(ids);
  workspace.prepare(exercises);
  workspace.own_tree().build({"workbook-supervisor"});
  precompile_headers(workspace.own_tree(), exercises);
  Json places = Json::object();
  for (const Exercise* exercise : exercises) {
    const Targets& targets = workspace.targets(*exercise);
    if (targets.list.empty()) {
      places[exercise->id()] = {
          {"obstacle", exercise->gpu_only && workspace.own_tree().device == Device::cpu
                           ? "it runs only on an NVIDIA GPU"
                           : targets.why_none}};
    } else {
      places[exercise->id()] = {{"device", name_of(targets.list.back().device)}};
    }
  }
  const char* loader = std::getenv("WORKBOOK_OPENCL_LOADER");
  return {{"exercises", places}, {"opencl_loader", loader != nullptr ? loader : ""}};
}

Json compile_here(const Tree& tree, const Exercise& exercise) {
  const fs::path here = fs::current_path();
  const Compiled compiled = compile(tree, here, {&exercise, exercise.file, here});
  Words imports;
  if (!compiled.library.empty()) {
    for (const Symbol& symbol : symbols_of(compiled.library)) {
      if (symbol.is_imported) imports.push_back(symbol.name);
    }
  }
  return {
      {"built", !compiled.library.empty()}, {"message", compiled.messages}, {"imports", imports}};
}

Json run_here(Tree& tree, const Exercise& exercise, Device device, int seed) {
  const sys::TempDir writable;  // the records go beside the library
  const fs::path library = writable.path() / "answer.so";
  fs::copy_file("answer.so", library);
  const Verdict verdict = execute({device, &tree}, exercise, library, seed);
  Json pictures = Json::object();
  for (const Picture& picture : verdict.pictures) {
    std::string& digits = (pictures[picture.name] = "").get_ref<std::string&>();
    for (const unsigned char byte : picture.png) {
      digits += {"0123456789abcdef"[byte / 16], "0123456789abcdef"[byte % 16]};
    }
  }
  return {{"status", name_of(verdict.status)},
          {"message", verdict.message},
          {"out_of_time", verdict.is_out_of_time},
          {"cases", verdict.cases},
          {"receipts", verdict.receipts},
          {"pictures", pictures},
          {"machine_problem", verdict.machine_problem}};
}

Json carry_out(const Words& words) {
  if (words.at(0) == "prepare") return prepare({words.begin() + 1, words.end()});
  prctl(PR_SET_DUMPABLE, 0);  // which closes this process's memory and output to the answer
  const fs::path folder = WorkspaceOptions().own_tree;
  Tree tree(folder);
  const Catalog catalog = Catalog::read(folder / "workbook.json");
  const Exercise& exercise = *catalog.select({words.at(1)}).at(0);
  if (words[0] == "compile") return compile_here(tree, exercise);
  return run_here(tree, exercise, words.at(2) == "gpu" ? Device::gpu : Device::cpu,
                  std::stoi(words.at(3)));
}

}  // namespace

int main(int argc, char** argv) {
  try {
    fmt::print("{}", to_text(carry_out({argv + 1, argv + argc})));
    return exit_passed;
  } catch (const std::exception& error) {
    fmt::print("{}",
               to_text({{"error", error.what()}, {"machine_problem", machine_problem_of(error)}}));
    return exit_unusable;
  }
}
