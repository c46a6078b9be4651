// `selftest`. It reads starters and solutions, never the learner's files or progress.
#include <fmt/core.h>

#include <cpu_device/checks.hpp>
#include <cstdlib>
#include <sys/files.hpp>

#include "jobs.hpp"
#include "private_folder.hpp"
#include "proofs.hpp"
#include "tally.hpp"
#include "terminal.hpp"
#include "workspace_options.hpp"

namespace {

using namespace runner;

Outcome attempt(const Proof& proof) {
  try {
    return proof.attempt();
  } catch (const std::exception& error) {
    return {Status::failed, error.what()};
  }
}

int selftest(Workspace& workspace, const Words& ids, bool is_private, bool verbose) {
  const Exercises exercises = ids.empty() ? workspace.catalog.all() : workspace.catalog.select(ids);
  // Every answer to an exercise begins with the same headers.
  const sys::TempDir headers(workspace.own_tree().folder / "programs");
  setenv(cpu_device::header_cache_variable, headers.path().c_str(), 0);
  Proofs proofs;
  if (ids.empty()) add_common_proofs(proofs, workspace);
  add_exercise_proofs(proofs, workspace, exercises, !is_private);
  if (!is_private) add_chapter_proofs(proofs, workspace, exercises);
  add_nvcc_proofs(proofs, workspace, exercises);

  Tally total;
  std::map<std::string, Tally> by_kind;
  run_jobs(
      proofs.size(), [&](std::size_t i) { return attempt(proofs[i]); },
      [&](std::size_t i, const Outcome& outcome) {
        total.add(outcome.status);
        by_kind[proofs[i].kind].add(outcome.status);
        fmt::print("{}  {}: {}\n", status_label(outcome.status), proofs[i].kind, proofs[i].name);
        if ((verbose || outcome.status != Status::passed) && !outcome.message.empty()) {
          fmt::print("{}\n", indented(outcome.message, 4));
        }
        std::fflush(stdout);
      });

  fmt::print("\n");
  for (const auto& [kind, tally] : by_kind) {
    fmt::print("{:>4} of {:<4} {}\n", tally.passed, tally.passed + tally.failed + tally.skipped,
               kind);
  }
  fmt::print("\n{}\n", total.text());
  return total.exit_status();
}

}  // namespace

int main(int argc, char** argv) {
  WorkspaceOptions options;
  Words ids;
  fs::path private_folder;
  bool verbose = false;
  CLI::App app("Runs the project's own tests.", "./workbook selftest");
  try {
    app.add_option("ID", ids, "Exercises or chapters; everything by default");
    app.add_option("--private", private_folder,
                   "Test your own exercises, which are in this folder");
    app.add_flag("--verbose", verbose, "Show what each wrong answer is told");
    add_workspace_options(app, options);
    app.parse(argc, argv);
    const bool is_private = app.count("--private") > 0;
    if (is_private) {
      const Words own_ids = open_private_folder(private_folder, options);
      if (ids.empty()) ids = own_ids;
    }
    Workspace workspace(options);
    return selftest(workspace, ids, is_private, verbose);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? exit_passed : exit_unusable;
  } catch (const std::exception& error) {
    std::fflush(stdout);
    fmt::print(stderr, "workbook: {}\n", error.what());
    return exit_unusable;
  }
}
