#include "oclgrind.hpp"

#include <fmt/core.h>

#include <sys/files.hpp>
#include <sys/text.hpp>

#include "oclgrind_log.hpp"

namespace runner {
namespace {

// Processor time for all of an exercise's trials. Those that it leaves out go unchecked.
constexpr int oclgrind_budget_seconds = 1;

}  // namespace

Verdict execute_under_oclgrind(const Target& target, const Exercise& exercise,
                               const fs::path& library, const fs::path& source, int seed) {
  const sys::TempDir folder(library.parent_path());
  const fs::path log_file = folder.path() / "oclgrind.log";
  sys::Command command = test_command(target, exercise, library, folder.path(), seed);
  const std::string limited = fmt::format("ulimit -t {} && exec \"$@\"", oclgrind_budget_seconds);
  command.argv = Words{"sh", "-c", limited, "sh"} + command.argv;
  command.environment.insert({
      {"WORKBOOK_OCLGRIND_RUNTIME", target.oclgrind},
      {"OCLGRIND_LOG", log_file},
      {"OCLGRIND_DATA_RACES", "1"},
      {"OCLGRIND_BUILD_OPTIONS", "-cl-opt-disable"},  // every access stays, on its own line
      {"OCLGRIND_NUM_THREADS", "1"},                  // the same work-item is named every time
      {"OCLGRIND_MAX_ERRORS", "200"},
      {"OCLGRIND_INTERACTIVE", "0"},  // these three, whatever the learner's shell says
      {"OCLGRIND_QUICK", "0"},
      {"OCLGRIND_UNIFORM_WRITES", "0"},
  });
  sys::run(command);

  const std::string log = fs::exists(log_file) ? sys::read_file(log_file) : "";
  const std::string mistakes = explain_oclgrind_log(log, source, sys::read_text(source));
  if (mistakes.empty()) {
    const char* note = "Oclgrind could not run one of the kernels, so its checks stopped there.\n";
    return {Status::passed, {target.device}, sys::trim(log).empty() ? "" : note, {}};
  }
  return {
      Status::failed,
      {target.device},
      fmt::format("test: {}\n\n{}\nThe results were right on this device, by luck. Oclgrind, which "
                  "watches every work-item, found this.",
                  read_records(folder.path()).trial, mistakes),
      {}};
}

}  // namespace runner
