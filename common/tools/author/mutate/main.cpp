// Tries every mutant of some solutions. docs/writing-exercises.md is the manual.
#include <fmt/core.h>

#include <CLI/CLI.hpp>
#include <cpu_device/checks.hpp>
#include <cstdlib>
#include <sys/files.hpp>
#include <sys/protocol.hpp>
#include <sys/text.hpp>

#include "jobs.hpp"
#include "judge.hpp"
#include "mutants.hpp"
#include "pardons.hpp"
#include "workspace_options.hpp"

namespace {

using namespace runner;

constexpr int seed = 2026;

struct Options {
  WorkspaceOptions workspace;
  Words ids;
  std::string again;
  bool list = false;
};

struct Attempt {
  const Exercise* exercise;
  mutate::Mutant mutant;
  bool is_pardoned;
};

std::string fate_of(Workspace& workspace, const Attempt& attempt) {
  const sys::TempDir folder(workspace.own_tree().folder / "programs");
  const Answer answer{attempt.exercise, folder.path() / attempt.exercise->file.filename(),
                      folder.path()};
  sys::write_file(answer.source, attempt.mutant.source);
  const Verdict verdict = judge(workspace.root, workspace.targets(*attempt.exercise), answer, seed);
  if (verdict.status == Status::skipped) return "skipped";
  if (verdict.status == Status::passed) return attempt.is_pardoned ? "pardoned" : "SURVIVED";
  if (!fs::exists(folder.path() / "answer.so")) return "unbuilt";
  return attempt.is_pardoned ? "REJECTED" : "caught";
}

// Adds the pardons that name no mutant to `stale`.
std::vector<Attempt> attempts_on(const fs::path& root, const Exercises& exercises, Words& stale) {
  std::vector<Attempt> attempts;
  for (const Exercise* exercise : exercises) {
    const fs::path file = root / exercise->mutants;
    std::set<std::string> pardons;
    if (fs::exists(file)) pardons = mutate::parse_pardons(sys::read_text(file))[exercise->name];
    for (const auto& mutant : mutate::mutants_of(sys::read_text(root / exercise->solution))) {
      attempts.push_back({exercise, mutant, pardons.erase(mutant.name) > 0});
    }
    for (const std::string& name : pardons) stale.push_back(exercise->name + "  " + name);
  }
  return attempts;
}

// What an earlier run said of each mutant, by "EXERCISE  NAME".
std::map<std::string, std::string> read_fates(const std::string& log) {
  std::map<std::string, std::string> fates;
  for (const std::string& line : sys::split(sys::read_text(log), '\n')) {
    const std::size_t exercise = line.find_first_not_of(' ', line.find(' '));
    const std::size_t colon = line.find(':');
    const std::size_t name = line.find("  ", colon);
    if (exercise > colon || name == std::string::npos) continue;
    fates[line.substr(exercise, colon - exercise) + line.substr(name)] =
        line.substr(0, line.find(' '));
  }
  return fates;
}

int run(Options& options) {
  options.workspace.only_own_tree = true;
  Workspace workspace(options.workspace);
  const Exercises exercises =
      options.ids.empty() ? workspace.catalog.all() : workspace.catalog.select(options.ids);
  Words stale;
  const std::vector<Attempt> attempts = attempts_on(workspace.root, exercises, stale);
  std::map<std::string, std::string> earlier;
  if (!options.again.empty()) earlier = read_fates(options.again);
  const auto fate = [&](std::size_t i) -> std::string {
    if (options.list) return "untried";
    const auto known = earlier.find(attempts[i].exercise->name + "  " + attempts[i].mutant.name);
    const bool stands = known != earlier.end() && !attempts[i].is_pardoned &&
                        (known->second == "caught" || known->second == "unbuilt");
    return stands ? known->second : fate_of(workspace, attempts[i]);
  };

  const sys::TempDir headers(workspace.own_tree().folder / "programs");
  setenv(cpu_device::header_cache_variable, headers.path().c_str(), 0);
  if (!options.list) workspace.prepare(exercises);
  for (const Exercise* exercise : options.list ? Exercises{} : exercises) {
    const Attempt unchanged{
        exercise, {"", sys::read_text(workspace.root / exercise->solution), 0}, true};
    const std::string result = fate_of(workspace, unchanged);
    if (result != "pardoned" && result != "skipped") {
      throw std::runtime_error("the solution of " + exercise->id() + " fails as it is");
    }
  }

  std::map<std::string, int> counts;
  run_jobs(attempts.size(), fate, [&](std::size_t i, const std::string& result) {
    ++counts[result];
    fmt::print("{:<9}{}:{}  {}\n", result, attempts[i].exercise->name, attempts[i].mutant.line,
               attempts[i].mutant.name);
    std::fflush(stdout);
  });
  for (const std::string& pardon : stale) fmt::print("STALE    {}\n", pardon);
  fmt::print("\n{} mutants", attempts.size());
  for (const auto& [result, count] : counts) fmt::print(", {} {}", count, result);
  fmt::print("\n");
  return counts.count("SURVIVED") + counts.count("REJECTED") + stale.size() == 0 ? exit_passed
                                                                                 : exit_failed;
}

}  // namespace

int main(int argc, char** argv) {
  Options options;
  CLI::App app("Changes solutions in small ways, and says which changes their tests let through.");
  try {
    app.add_option("ID", options.ids, "Exercises or chapters; all by default");
    app.add_option("--again", options.again,
                   "An earlier output; what was caught is not tried again")
        ->check(CLI::ExistingFile);
    app.add_flag("--list", options.list, "Try nothing, and only find pardons that name no mutant");
    add_workspace_options(app, options.workspace);
    app.parse(argc, argv);
    setenv(sys::protocol::time_limit_variable, "4", 0);  // many mutants loop for ever
    return run(options);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? exit_passed : exit_unusable;
  } catch (const std::exception& error) {
    fmt::print(stderr, "mutate: {}\n", error.what());
    return exit_unusable;
  }
}
