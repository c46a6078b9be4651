// Proofs about chapters as wholes, the manual, and common/.
#include <set>
#include <sys/files.hpp>
#include <sys/process.hpp>
#include <sys/text.hpp>

#include "json.hpp"
#include "layout_figures.hpp"
#include "lessons.hpp"
#include "proofs.hpp"

namespace runner {
namespace {

Outcome outcome_of(const Words& faults) {
  return {faults.empty() ? Status::passed : Status::failed, sys::join(faults, "\n")};
}

Outcome run_demo(const fs::path& root, const Target& target, const Chapter& chapter) {
  const sys::TempDir out(target.tree->folder / "programs");
  sys::Command command({target.tree->program("demo-" + chapter.name), out.path()});
  if (chapter.api == Api::opencl)
    command.environment = target.tree->opencl_environment(target.device);
  command.environment["WORKBOOK_FIGURES"] = root / chapter.folder / "figures";
  command.time_limit_seconds = 300;
  const sys::Outcome outcome = sys::run(command);
  return {outcome.ok() ? Status::passed : Status::failed, outcome.output};
}

Outcome run_ctest(const Tree& tree, const std::string& test) {
  const sys::Outcome outcome =
      sys::run(sys::Command({tree.ctest, "--test-dir", tree.folder, "--verbose", "--no-tests=error",
                             "-R", "^" + test + "$"}));
  if (!outcome.ok()) return {Status::failed, outcome.output};
  if (sys::contains(outcome.output, "***Skipped"))
    return {Status::skipped, "it lacks something it needs"};
  return {Status::passed, ""};
}

void add_layout_proof(Proofs& proofs, Workspace& workspace, const fs::path& page) {
  if (!fs::exists(workspace.root / page)) return;  // another proof says so
  const std::vector<LayoutFigure> figures = layout_figures(workspace.root / page);
  if (figures.empty()) return;
  workspace.own_tree().build({"workbook-layout"});
  const fs::path program = workspace.own_tree().program("workbook-layout");
  proofs.push_back({"layout figures are what the command draws", page,
                    [figures, program] { return outcome_of(layout_faults(figures, program)); }});
}

}  // namespace

std::vector<const Chapter*> chapters_of(const Catalog& catalog, const Exercises& exercises) {
  std::set<const Chapter*> chapters;
  for (const Exercise* exercise : exercises) chapters.insert(&catalog.chapter(exercise->chapter));
  return {chapters.begin(), chapters.end()};
}

void add_chapter_proofs(Proofs& proofs, Workspace& workspace, const Exercises& exercises) {
  std::map<Tree*, Words> demos;
  for (const Chapter* chapter : chapters_of(workspace.catalog, exercises)) {
    proofs.push_back({"lessons match the files", chapter->name, [&workspace, chapter] {
                        return outcome_of(
                            lesson_faults(workspace.root, workspace.catalog, *chapter));
                      }});
    add_layout_proof(proofs, workspace, chapter->lesson);
    if (!chapter->has_demo) continue;
    const Targets& targets = workspace.targets(chapter->api);
    if (targets.list.empty()) {
      proofs.push_back({"demos make their pictures", chapter->name, [&targets] {
                          return Outcome{Status::skipped, targets.why_none};
                        }});
    }
    for (const Target& target : targets.list) {
      demos[target.tree].push_back("demo-" + chapter->name);
      proofs.push_back(
          {"demos make their pictures on the " + describe({target.device}), chapter->name,
           [&workspace, target, chapter] { return run_demo(workspace.root, target, *chapter); }});
    }
  }
  for (const auto& [tree, names] : demos) tree->build(names);
}

void add_common_proofs(Proofs& proofs, Workspace& workspace) {
  std::set<fs::path> pages = {"README.md", "CONTRIBUTING.md", "CHANGELOG.md"};
  for (const fs::path& page : fs::directory_iterator(workspace.root / "docs")) {
    if (page.extension() == ".md") pages.insert("docs" / page.filename());
  }
  for (const fs::path& page : pages) {
    proofs.push_back({"manual pages match the files", page, [&workspace, page] {
                        return outcome_of(markdown_faults(workspace.root, page));
                      }});
    add_layout_proof(proofs, workspace, page);
  }

  std::set<Tree*> trees = {&workspace.own_tree()};
  for (const Target& target : workspace.targets(Api::cuda).list) trees.insert(target.tree);
  for (Tree* tree : trees) {
    tree->build({"common_tests"});
    const sys::Outcome listed = sys::run(sys::Command(
        {tree->ctest, "--test-dir", tree->folder, "-L", "^common$", "--show-only=json-v1"}));
    const Json tests = Json::parse(listed.output.substr(listed.output.find("{\n"))).at("tests");
    for (const Json& test : tests) {
      const std::string name = test.at("name");
      proofs.push_back(
          {std::string("test programs of common/ pass in the ") + name_of(tree->device) + " tree",
           name, [tree, name] { return run_ctest(*tree, name); }});
    }
  }
}

}  // namespace runner
