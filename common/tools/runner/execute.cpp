#include "execute.hpp"

#include <fmt/core.h>

#include <csignal>
#include <mutex>
#include <shared_mutex>
#include <sys/files.hpp>
#include <sys/protocol.hpp>
#include <sys/stack.hpp>
#include <sys/text.hpp>

#include "limits.hpp"
#include "machine.hpp"
#include "tool_output.hpp"

namespace runner {
namespace {

constexpr std::size_t most_printed_lines = 12;
constexpr std::size_t most_printed_bytes = 64 << 20;

// Exercises are checked side by side, and a time means nothing while others use the card.
sys::Outcome run_with_gpu_lock(const sys::Command& command, Device device,
                               const Exercise& exercise) {
  static std::shared_mutex card;
  if (device == Device::cpu) return sys::run(command);
  if (exercise.timed) {
    const std::unique_lock exclusive(card);
    return sys::run(command);
  }
  const std::shared_lock shared(card);
  return sys::run(command);
}

// The start of what an answer printed. If that is not all, the whole goes to `file`.
std::string describe_output(const std::string& output, const fs::path& file) {
  const std::size_t head = std::min(output.find('\n', 1 << 16), output.size() - 1) + 1;
  const std::string printed =
      sys::trim(without_error_counts(output.substr(0, head)) + output.substr(head));
  if (printed.empty()) return "";
  const std::string start = first_lines(printed, most_printed_lines);
  std::string text = "\n\nIt printed:\n  " + sys::replace_all(start, "\n", "\n  ");
  if (start == printed || file.empty()) return text;
  sys::write_file(file, output);
  return fmt::format("{}\n{} in {}", text,
                     output.size() < most_printed_bytes
                         ? "All of it is"
                         : fmt::format("The first {} MiB of it are", most_printed_bytes >> 20),
                     file.string());
}

}  // namespace

sys::Command test_command(const Target& target, const Exercise& exercise, const fs::path& library,
                          const fs::path& folder, int seed) {
  sys::Command command(
      {target.tree->program("exercise-host"), library, target.tree->tests_of(exercise)});
  if (exercise.api == Api::opencl)
    command.environment = target.tree->opencl_environment(target.device);
  command.environment[sys::protocol::folder_variable] = folder;
  command.environment[sys::protocol::seed_variable] = std::to_string(seed);
  command.directory = folder;
  command.time_limit_seconds = wall_limit_seconds();
  command.memory_limit_bytes = std::size_t{memory_limit_gib} << 30;
  command.output_limit_bytes = 1 << 16;
  return command;
}

Verdict execute(const Target& target, const Exercise& exercise, const fs::path& library, int seed,
                bool wants_picture, const fs::path& output_file) {
  const sys::TempDir folder(library.parent_path());
  const fs::path catch_report = folder.path() / "catch.txt";
  sys::Command command = test_command(target, exercise, library, folder.path(), seed);
  command.argv = command.argv + Words{"--abort", "--out", catch_report};
  if (wants_picture) command.environment[sys::protocol::picture_variable] = "1";
  if (!output_file.empty()) command.output_limit_bytes = most_printed_bytes;
  const sys::Outcome outcome = run_with_gpu_lock(command, target.device, exercise);
  Records records = read_records(folder.path());

  // Catch2 v2 calls that a success, and v3 a failure.
  if (records.finished && fs::exists(catch_report) &&
      sys::contains(sys::read_file(catch_report), "No tests ran")) {
    records.skip_reason = "none of its tests is meant for this device";
  }
  if (!records.skip_reason.empty())
    return {Status::skipped, {target.device}, records.skip_reason, {}};
  Verdict verdict{Status::failed, {target.device}, records.failure, std::move(records.pictures)};
  verdict.is_only_slow = records.is_only_slow;
  verdict.is_out_of_time = outcome.end == sys::Outcome::End::timed_out ||
                           (outcome.end == sys::Outcome::End::signalled && outcome.code == SIGPROF);
  verdict.cases = records.cases;
  verdict.receipts = records.receipts;
  if (records.failure.empty() && records.finished && outcome.ok()) {
    verdict.status = Status::passed;
    verdict.message = sys::join(records.notes, "\n");
  } else if (records.failure.empty() && records.reached_scene && verdict.is_out_of_time) {
    // The scene is larger than the tests' inputs, and a slow machine must not change a verdict.
    verdict.status = Status::passed;
    verdict.message = sys::join(
        records.notes + Words{"There is no picture, because your code took too long on the scene."},
        "\n");
  } else if (records.failure.empty() && records.finished &&
             outcome.end == sys::Outcome::End::exited) {
    verdict.message = sys::read_file(catch_report);  // one of Catch2's own assertions
  } else if (records.failure.empty()) {
    const std::string place = sys::user_line(library, records.frames);
    verdict.message =
        (place.empty() ? "" : place + ": ") + explain_early_end(outcome, exercise.api);
  }
  if (verdict.status == Status::failed)
    verdict.machine_problem = machine_problem_of_run(outcome, folder.path(), exercise.api);
  if (verdict.machine_problem.empty() &&
      sys::contains(records.failure, sys::protocol::checks_cannot_run)) {
    const std::string title = sys::protocol::checks_cannot_run;
    verdict.machine_problem =
        title + ": " + sys::trim(sys::between(records.failure, title + "\n", "\n"));
  }
  if (verdict.status == Status::failed && !records.trial.empty()) {
    verdict.message = fmt::format("test: {}\n\n{}", records.trial, verdict.message);
  }
  verdict.message += describe_output(outcome.output, output_file);
  return verdict;
}

}  // namespace runner
