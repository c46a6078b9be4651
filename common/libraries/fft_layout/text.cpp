// A layout in characters.
#include "captions.hpp"

#include <fmt/core.h>

#include <sys/text.hpp>

namespace fft_layout {
namespace {

constexpr int terminal_columns = 80;

std::string styled(const std::string& text, const char* style, bool colour) {
  return colour && !text.empty() ? fmt::format("\x1b[{}m{}\x1b[0m", style, text) : text;
}

const char* style_of(const detail::Cell& cell) {
  constexpr const char* batches[] = {"36", "33", "32", "35", "34"};
  using Kind = detail::Cell::Kind;
  if (cell.kind != Kind::touched && cell.kind != Kind::shared) return "2";
  return batches[cell.point.batch % std::size(batches)];
}

}  // namespace

detail::Lines detail::text_of(const Grid& grid, bool colour) {
  const int size = cell_size(grid) + 1;
  const auto right = [&](const std::string& label, int room, const char* style) {
    return std::string(room - label.size(), ' ') + styled(label, style, colour);
  };
  Lines lines = {std::string(heading_size(grid), ' ')};
  for (const Index column : grid.columns) {
    lines.back() += right(column == left_out ? "~" : std::to_string(column), size, "2");
  }
  for (std::size_t i = 0; i < grid.lines.size(); ++i) {
    std::string line = right(grid.heading(grid.lines[i]), heading_size(grid), "2");
    for (const Cell& cell : grid.cells[i]) line += right(cell.label, size, style_of(cell));
    lines.push_back(line.erase(line.find_last_not_of(' ') + 1));
  }
  return lines;
}

std::string draw_text(const Layout& layout, const View& view, bool colour) {
  using namespace detail;
  const Review found = review(layout);
  std::string page;
  const auto say = [&](const std::string& text, int indent, const char* style = nullptr) {
    for (const std::string& line : sys::wrap(text, terminal_columns, indent)) {
      page += styled(line, style, colour && style != nullptr) + "\n";
    }
  };
  say(title_of(layout), 2, "1");
  std::vector<Grid> grids;
  for (const Side side : sides_in(view)) {
    page += "\n";
    say(fmt::format("{}: {}", name_of(side), arguments_of(layout, side)), 2, "1");
    if (!found.accepted()) continue;
    say("  " + accesses_of(layout, side), 4);
    say("  needs " + size_of(footprint(layout, side)), 4);
    page += "\n";
    grids.push_back(grid_of(layout, side, view, terminal_columns - 2));
    for (const std::string& line : text_of(grids.back(), colour)) page += "  " + line + "\n";
  }
  if (!grids.empty()) {
    page += "\n";
    say(legend_of(grids), 0, "2");
  }
  page += "\n";
  if (found.accepted() && layout.in_place) say(joint_size_of(layout), 0);
  for (const std::string& note : found.notes) say("Note: " + note, 2);
  for (const Problem& problem : found.problems) say(sentence_of(problem), 2, "1;31");
  if (found.problems.empty()) say("cuFFT accepts this, and no result overwrites another.", 0, "32");
  return page;
}

}  // namespace fft_layout
