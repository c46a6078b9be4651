#include "choice.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <sys/text.hpp>

namespace profiler {
namespace {

// From "thread (0,1) of block (2,0) read ...", the text "0,1" or "2,0". Empty if there is none.
std::string coordinates_after(const std::string& word, const std::string& detail) {
  for (std::size_t at = 0; (at = detail.find(word + " ", at)) != std::string::npos;) {
    at += word.size() + 1;
    const bool is_list = detail[at] == '(';
    const std::size_t first = at + (is_list ? 1 : 0);
    const std::size_t end = detail.find_first_not_of(is_list ? "0123456789," : "0123456789", first);
    if (end != first) return detail.substr(first, end - first);
  }
  return "";
}

// The numbers of the launches that the options allow, counted from 1 among all.
std::vector<int> launches_allowed(const TracedTrial& trial, const TraceOptions& options) {
  std::vector<int> numbers;
  int alike = 0;
  for (std::size_t i = 0; i < trial.launches.size(); ++i) {
    if (!options.kernel.empty() && trial.launches[i].kernel != options.kernel) continue;
    if (++alike == options.launch || !options.launch) numbers.push_back(static_cast<int>(i) + 1);
  }
  return numbers;
}

Choice choice_of(int launch, std::string block, std::string thread, std::string reason) {
  Choice choice;
  choice.launch = launch;
  choice.block = std::move(block);
  choice.thread = std::move(thread);
  choice.reason = std::move(reason);
  return choice;
}

std::optional<Choice> thread_of_finding(const TracedTrial& trial,
                                        const std::vector<int>& launches) {
  for (const int launch : launches) {
    for (const KernelFinding& finding : trial.launches[launch - 1].findings) {
      const std::string block = coordinates_after("block", finding.detail);
      const std::string thread = coordinates_after("thread", finding.detail);
      if (block.empty() && thread.empty()) continue;
      Choice choice = choice_of(launch, block.empty() ? "0" : block, thread.empty() ? "0" : thread,
                                thread.empty() ? "The first finding names this block:"
                                               : "The first finding names this thread:");
      choice.finding = finding;
      return choice;
    }
  }
  return std::nullopt;
}

std::string why_nobody_wrote(const WrongSample& sample, const TracedTrial& trial) {
  if (!sample.position) {
    return fmt::format(
        "No download from the device holds the first wrong {}, so its thread is not known.",
        sample.name);
  }
  if (sample.is_written)
    return fmt::format("Launch {} wrote the first wrong {}.", sample.launch, sample.name);
  std::string text = fmt::format("No thread wrote the first wrong {}.", sample.name);
  if (!sample.missing_thread) return text;
  const Launch& launch = trial.launches.at(sample.launch - 1);
  const Shape threads{launch.grid.x * launch.block.x, launch.grid.y * launch.block.y,
                      launch.grid.z * launch.block.z};
  const auto [x, y, z] = *sample.missing_thread;
  const auto [axis, size, place] = x >= threads.x   ? std::tuple('x', threads.x, x)
                                   : y >= threads.y ? std::tuple('y', threads.y, y)
                                                    : std::tuple('z', threads.z, z);
  return fmt::format(
      "{} It would belong to the thread at {}={}, but the grid has only {} along {}.", text, axis,
      place, counted(size, "thread"), axis);
}

void require_within(const std::string& text, const Shape& size, const char* part,
                    const std::string& whole) {
  std::vector<std::size_t> numbers;
  for (const std::string& word : sys::split(text, ',')) numbers.push_back(std::stoull(word));
  const bool is_counted = numbers.size() == 1;
  numbers.resize(3);
  if (is_counted ? numbers[0] < size.count()
                 : numbers[0] < size.x && numbers[1] < size.y && numbers[2] < size.z)
    return;
  throw std::runtime_error(
      fmt::format("there is no {} {} in {}; they are counted from 0", part, text, whole));
}

}  // namespace

bool leaves_thread_open(const TraceOptions& options) {
  return options.block.empty() && options.thread.empty() && !options.warp;
}

Choice plain_choice(const TraceOptions& options) {
  Choice choice;
  choice.kernel = options.kernel;
  choice.launch = options.launch.value_or(1);
  if (!options.block.empty()) choice.block = options.block;
  if (!options.thread.empty()) choice.thread = options.thread;
  if (options.warp) choice.thread = std::to_string(*options.warp * warp_size);
  choice.is_warp = options.warp.has_value();
  return choice;
}

Choice informed_choice(const TracedTrial& trial, const TraceOptions& options) {
  const std::vector<int> launches = launches_allowed(trial, options);
  const WrongSample sample = trial.wrong_sample.value_or(WrongSample{});
  const bool is_in_allowed_launch = std::count(launches.begin(), launches.end(), sample.launch) > 0;
  const auto of_sample = [&](const char* verb) {
    return choice_of(sample.launch, std::to_string(sample.block.value_or(0)),
                     std::to_string(sample.thread.value_or(0)),
                     fmt::format("It {} the first wrong {}{}.", verb, sample.name,
                                 sample.is_written ? "" : ", and no thread did"));
  };
  Choice choice = plain_choice(options);
  const std::optional<Choice> of_finding = thread_of_finding(trial, launches);
  if (is_in_allowed_launch && sample.is_written) {
    choice = of_sample("wrote");
  } else if (of_finding) {
    choice = *of_finding;
  } else if (is_in_allowed_launch && sample.thread) {
    choice = of_sample("should probably have written");
  } else if (trial.wrong_sample) {
    choice.reason = why_nobody_wrote(sample, trial);
    if (is_in_allowed_launch) choice = choice_of(sample.launch, "0", "0", choice.reason);
  }
  if (!leaves_thread_open(options)) {
    const Choice in_launch = choice;
    choice = plain_choice(options);
    choice.kernel = in_launch.kernel;
    choice.launch = in_launch.launch;
  }
  choice.wrong_sample = trial.wrong_sample;
  return choice;
}

void require_exists(const Choice& choice, const TracedTrial& trial) {
  const std::string whose = choice.trial == 0 ? "the program" : "the answer";
  const std::string when = choice.trial == 0 ? "" : fmt::format(" in the test \"{}\"", trial.title);
  if (trial.launches.empty())
    throw std::runtime_error("there is nothing to trace: " + whose + " ran no kernel" + when);
  std::vector<const Launch*> alike;
  Words kernels;
  for (const Launch& launch : trial.launches) {
    if (choice.kernel.empty() || launch.kernel == choice.kernel) alike.push_back(&launch);
    if (std::count(kernels.begin(), kernels.end(), launch.kernel) == 0)
      kernels.push_back(launch.kernel);
  }
  if (alike.empty()) {
    throw std::runtime_error(fmt::format("{} launched no kernel '{}'{}, only {}", whose,
                                         choice.kernel, when, sys::join(kernels, ", ")));
  }
  if (choice.launch > static_cast<int>(alike.size())) {
    throw std::runtime_error(
        fmt::format("{} made only {}{}{}", whose, counted(alike.size(), "launch"),
                    choice.kernel.empty() ? "" : " of " + choice.kernel, when));
  }
  const Launch& launch = *alike[choice.launch - 1];
  require_within(choice.block, launch.grid, "block", launch.text());
  if (choice.is_warp) {
    require_within(std::to_string(std::stoi(choice.thread) / warp_size), {launch.block.warps()},
                   "warp", "a block of " + launch.text());
  }
  require_within(choice.thread, launch.block, "thread", "a block of " + launch.text());
}

}  // namespace profiler
