#include "layout_figures.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <optional>
#include <sys/files.hpp>
#include <sys/process.hpp>
#include <sys/text.hpp>
#include <utility>

namespace runner {
namespace {

constexpr std::string_view layout_command = "./workbook layout ";

// Without --svg, because a proof writes to none of the book's files.
Words layout_arguments(const std::string& command) {
  Words arguments;
  bool is_file = false;
  for (const std::string& word : sys::split(command.substr(layout_command.size()), ' ')) {
    if (word.empty() || word == "\\" || std::exchange(is_file, word == "--svg")) continue;
    if (!sys::starts_with(word, "--svg")) arguments.push_back(word);
  }
  return arguments;
}

void add_linked_figures(const fs::path& page, const std::string& line,
                        std::vector<LayoutFigure>& figures) {
  for (std::size_t at = 0; (at = line.find("](", at)) != std::string::npos; ++at) {
    const fs::path file = page.parent_path() / line.substr(at + 2, line.find(')', at) - at - 2);
    if (file.extension() != ".svg" || !fs::is_regular_file(file)) continue;
    const std::string command = sys::between(sys::read_text(file), "<desc>", "<");
    if (!sys::starts_with(command, layout_command)) continue;
    figures.push_back({layout_arguments(command), file, {}});
  }
}

// The first line of the first run of `shown` that is not in `drawn` after the runs before it.
std::optional<std::string> first_stray_run(const Words& shown, const Words& drawn) {
  auto from = drawn.begin();
  for (auto run = shown.begin(); run != shown.end();) {
    const auto end = std::find(run, shown.end(), "...");
    from = std::search(from, drawn.end(), run, end);
    if (run != end && from == drawn.end()) return *run;
    from += end - run;
    run = end == shown.end() ? end : end + 1;
  }
  return std::nullopt;
}

}  // namespace

std::vector<LayoutFigure> layout_figures(const fs::path& page) {
  std::vector<LayoutFigure> figures;
  const Words lines = sys::split(sys::read_text(page), '\n');
  for (auto line = lines.begin(); line != lines.end(); ++line) {
    add_linked_figures(page, *line, figures);
    if (!sys::starts_with(*line, "$ " + std::string(layout_command))) continue;
    std::string command = line->substr(2);
    while (sys::ends_with(command, "\\") && line + 1 != lines.end()) command += " " + *++line;
    const auto end = std::find_if(line + 1, lines.end(), [](const std::string& next) {
      return sys::starts_with(next, "```") || sys::starts_with(next, "$ ");
    });
    figures.push_back({layout_arguments(command), {}, {line + 1, end}});
  }
  return figures;
}

Words layout_faults(const std::vector<LayoutFigure>& figures, const fs::path& program) {
  Words faults;
  const sys::TempDir folder;
  const fs::path svg = folder.path() / "drawn.svg";
  for (const LayoutFigure& figure : figures) {
    const std::string command = std::string(layout_command) + sys::join(figure.arguments, " ");
    const sys::Outcome outcome =
        sys::run(sys::Command(Words{program, "--svg", svg} + figure.arguments));
    if (outcome.end != sys::Outcome::End::exited || outcome.code > 1) {
      faults.push_back(fmt::format("`{}` fails: {}", command, outcome.output));
    } else if (!figure.svg.empty() && sys::read_text(figure.svg) != sys::read_text(svg)) {
      faults.push_back(fmt::format("{} is not what the command draws. Draw it again: {} --svg {}",
                                   figure.svg.filename().string(), command, figure.svg.string()));
    } else if (const auto line = first_stray_run(figure.lines, sys::split(outcome.output, '\n'))) {
      faults.push_back(fmt::format("the lines from \"{}\" on are not what `{}` prints:\n{}", *line,
                                   command, outcome.output));
    }
  }
  return faults;
}

}  // namespace runner
