// `trace`. It follows checked code, which keeps every line and every access of the source.
#include <fmt/core.h>

#include <algorithm>
#include <cpu_device/recording.hpp>
#include <sys/text.hpp>

#include "choice.hpp"
#include "listing.hpp"
#include "subject.hpp"
#include "terminal.hpp"

namespace profiler {
namespace {

Trace follow(Subject& subject, const Choice& choice, bool shows_all, bool may_end_early) {
  Words words = {fmt::format("trial={}", choice.trial), fmt::format("launch={}", choice.launch),
                 "block=" + choice.block, "thread=" + choice.thread};
  if (!choice.kernel.empty()) words.push_back("kernel=" + choice.kernel);
  if (choice.is_warp) words.emplace_back("whole_warp=1");
  if (shows_all) words.emplace_back("all_turns=1");
  if (choice.wrong_sample && choice.wrong_sample->position)
    words.push_back(fmt::format("wrong={}", *choice.wrong_sample->position));
  if (may_end_early) words.emplace_back("exit=1");
  const Run run = subject.run(cpu_device::trace_variable,
                              {{cpu_device::follow_variable, sys::join(words, " ")}});
  return read_trace(run.recording, subject.folder());
}

// The first run finds the trial and the thread, and the second follows it.
std::pair<Choice, Trace> trace_exercise(Subject& subject, std::optional<int> wanted_trial,
                                        const TraceOptions& options) {
  const Run run = subject.run(cpu_device::trace_variable);
  const std::vector<TracedTrial> trials = read_trace(run.recording, subject.folder()).trials;
  const int last = static_cast<int>(trials.size()) - 1;
  if (last == 0) {
    throw std::runtime_error(fmt::format("the tests did not start; `./workbook check {}` says why",
                                         subject.exercise()->name));
  }
  if (wanted_trial > last) {
    throw std::runtime_error(fmt::format("the tests {} after {}",
                                         run.outcome.ok() ? "end" : "fail, and stop,",
                                         counted(last, "trial")));
  }
  // Some trials look only at the shapes of launches, and run no kernel.
  int number = run.outcome.ok() ? 1 : last;
  const int step = run.outcome.ok() ? 1 : -1;
  while (trials[number].launches.empty() && number + step >= 1 && number + step <= last)
    number += step;
  number = wanted_trial.value_or(number);

  Choice choice = informed_choice(trials[number], options);
  choice.trial = number;
  if (choice.reason.empty() && leaves_thread_open(options) && !wanted_trial) {
    choice.reason = run.outcome.ok() ? "The answer passes its tests, so this is the first thread."
                                     : "The failure points to no thread, so this is the first.";
  }
  require_exists(choice, trials[number]);
  return {choice, follow(subject, choice, options.all, true)};
}

// A second run is needed only to follow the thread of a finding.
std::pair<Choice, Trace> trace_program(Subject& subject, const TraceOptions& options) {
  const Choice plain = plain_choice(options);
  const Trace trace = follow(subject, plain, options.all, false);
  require_exists(plain, trace.trials[0]);
  const Choice choice = informed_choice(trace.trials[0], options);
  if (!choice.finding) return {plain, trace};
  const auto is_zero = [](const std::string& text) {
    return text.find_first_not_of("0,") == std::string::npos;
  };
  if (choice.launch == trace.launch && is_zero(choice.block) && is_zero(choice.thread))
    return {choice, trace};
  return {choice, follow(subject, choice, options.all, true)};
}

std::string how_it_ended(const Trace& trace) {
  if (trace.is_cut) return "The trace ends here, because it is very long. Does a loop never end?";
  if (!trace.has_ended) return "The program ended, or ran out of time, during this launch.";
  if (trace.fault.empty()) return "";
  return fmt::format("The launch stopped with {}{}.", trace.fault,
                     trace.steps.empty() ? " before this thread had started" : "");
}

std::string next_commands(const Subject& subject, const Trace& trace, const Launch& launch,
                          bool is_warp, bool is_complete) {
  const auto option = [&](std::size_t number, const Shape& within) {
    const std::string text = launch.coordinates(number, within);
    return text[0] == '(' ? text.substr(1, text.size() - 2) : text;
  };
  Words block = {"--block", option(trace.block, launch.grid)};
  if (trace.launch > 1) block = Words{"--launch", std::to_string(trace.launch)} + block;
  if (trace.trial > 0) block = Words{"--trial", std::to_string(trace.trial)} + block;
  std::string text;
  if (!is_warp) {
    const Words warp = {"--warp", std::to_string(trace.thread / warp_size)};
    text += fmt::format("  its warp: {}\n", subject.command_line(block + warp));
  }
  return is_complete ? text : text + "  Add --all to see what is left out.\n";
}

}  // namespace

int trace(Workspace& workspace, const SubjectOptions& what, const TraceOptions& options) {
  Subject subject(workspace, what, "trace");
  if (!subject.build(Build::checked)) return exit_failed;
  const auto [choice, trace] = subject.exercise() != nullptr
                                   ? trace_exercise(subject, what.trial, options)
                                   : trace_program(subject, options);
  if (trace.launch == 0) {
    throw std::runtime_error(
        "the second run did not reach the same launch. With --launch, --block and --thread, a "
        "program runs only once");
  }
  const TracedTrial& trial = trace.trials[trace.trial];
  const Launch& launch = trial.launches[trace.launch - 1];

  const std::string seed = trace.trial > 0 ? fmt::format(", seed {}", subject.seed()) : "";
  fmt::print("TRACE  {}  {}\n\n", styled(Style::bold, subject.title()),
             styled(Style::faint, "(cpu device" + seed + ")"));
  if (trace.trial > 0)
    fmt::print("{}\n", indented(fmt::format("test: {} (trial {})", trial.title, trace.trial)));
  const std::string who = choice.is_warp
                              ? fmt::format("Warp {}", trace.thread / warp_size)
                              : "Thread " + launch.coordinates(trace.thread, launch.block);
  fmt::print("{}", indented(fmt::format("{} of block {} in launch {}, {}.\n{}", who,
                                        launch.coordinates(trace.block, launch.grid), trace.launch,
                                        launch.text(), choice.reason)));
  if (const auto& finding = choice.finding) {
    fmt::print("{}", highlighted(fmt::format("{}: {}\n  {}", finding->place.text(), finding->title,
                                             finding->detail)));
  }
  const std::string wrong = choice.wrong_sample ? choice.wrong_sample->name : "";
  const Listing listing =
      listing_of(trace, launch, choice.is_warp, options.all, wrong.substr(0, wrong.find(' ')));
  fmt::print("{}\n{}{}", listing.text, indented(how_it_ended(trace)),
             next_commands(subject, trace, launch, choice.is_warp, listing.is_complete));
  return exit_passed;
}

}  // namespace profiler
