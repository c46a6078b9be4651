#include "captions.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <sys/text.hpp>

namespace fft_layout {
namespace {

std::string listed(const Indices& numbers, const char* separator) {
  std::vector<std::string> words;
  for (const Index number : numbers) words.push_back(std::to_string(number));
  return words.empty() ? "NULL" : sys::join(words, separator);
}

char counter_of(std::size_t dimension, std::size_t rank) { return "zyx"[3 - rank + dimension]; }

}  // namespace

std::string command_line(const Layout& layout, const View& view) {
  std::string line = "./workbook layout --n " + listed(layout.n, ",");
  const bool is_basic = layout.input.embed.empty() && layout.output.embed.empty();
  for (const Side side : sides) {
    const Spacing& spacing = layout.spacing(side);
    const char letter = name_of(side)[0];
    if (!is_basic) line += fmt::format(" --{}nembed {}", letter, listed(spacing.embed, ","));
    if (spacing.stride != 1) line += fmt::format(" --{}stride {}", letter, spacing.stride);
    if (!is_basic || spacing.distance != 0) {
      line += fmt::format(" --{}dist {}", letter, spacing.distance);
    }
  }
  line += fmt::format(" --type {} --batch {}", name_of(layout.type), layout.batch);
  if (layout.in_place) line += " --in-place";
  if (view.only) line += fmt::format(" --only {}", name_of(*view.only));
  if (view.input_width > 0) line += fmt::format(" --iwidth {}", view.input_width);
  if (view.output_width > 0) line += fmt::format(" --owidth {}", view.output_width);
  if (view.focus != View().focus) line += fmt::format(" --focus {}", view.focus);
  return line;
}

namespace detail {

std::string braced(const Indices& numbers) {
  return numbers.empty() ? "NULL" : "{" + listed(numbers, ", ") + "}";
}

std::string title_of(const Layout& layout) {
  return fmt::format("rank = {}, n = {}, batch = {}, {} {}", layout.n.size(), braced(layout.n),
                     layout.batch, name_of(layout.type),
                     layout.in_place ? "in place" : "out of place");
}

std::string arguments_of(const Layout& layout, Side side) {
  const Spacing& spacing = layout.spacing(side);
  const char letter = name_of(side)[0];
  if (spacing.embed.empty()) return fmt::format("{}nembed = NULL", letter);
  return fmt::format("{0}nembed = {1}, {0}stride = {2}, {0}dist = {3}", letter,
                     braced(spacing.embed), spacing.stride, spacing.distance);
}

std::string formula_of(const Layout& layout, Side side) {
  const Spacing spacing = spelled_out(layout).spacing(side);
  const std::size_t rank = layout.n.size();
  std::string inner(1, counter_of(0, rank));
  for (std::size_t axis = 1; axis < rank; ++axis) {
    inner = fmt::format("({}*{} + {})", inner, spacing.embed[axis], counter_of(axis, rank));
  }
  return fmt::format("{}[b*{} + {}*{}]", name_of(side), spacing.distance, inner, spacing.stride);
}

std::string accesses_of(const Layout& layout, Side side) {
  const Footprint footprint = fft_layout::footprint(layout, side);
  std::string text = fmt::format("{} {} for b < {}", side == Side::input ? "reads" : "writes",
                                 formula_of(layout, side), footprint.batches());
  const std::size_t rank = footprint.axes.size() - 1;
  for (std::size_t axis = 0; axis < rank; ++axis) {
    text += fmt::format(", {} < {}", counter_of(axis, rank), footprint.axes[axis + 1].count);
  }
  return text;
}

std::string size_of(const Footprint& footprint) {
  const bool is_double = footprint.element_bytes == (footprint.is_real ? 8 : 16);
  return fmt::format("{} cufft{}{} ({} bytes)", footprint.elements(), is_double ? "Double" : "",
                     footprint.is_real ? "Real" : "Complex", footprint.bytes());
}

std::string legend_of(const std::vector<Grid>& grids) {
  Index last_batch = 0;
  bool has_lanes = false;
  bool has_lines = false;
  std::set<Cell::Kind> kinds;
  for (const Grid& grid : grids) {
    (grid.has_lanes ? has_lanes : has_lines) = true;
    for (const std::vector<Cell>& line : grid.cells) {
      for (const Cell& cell : line) {
        last_batch = std::max(last_batch, cell.point.batch);
        kinds.insert(cell.kind);
      }
    }
  }
  std::string text = "A0, A1, ... are the points of signal 0 in order.";
  if (last_batch > 0) text += " B is signal 1, and so on.";
  if (last_batch >= 26) {
    text += fmt::format(" Letters start again after Z, so signal {} is {}.", last_batch,
                        letter_of(last_batch));
  }
  if (has_lines) text += " An element's index is the number on its left plus the one above.";
  if (has_lanes)
    text += " Overlapping signals are drawn one below another, over the same elements.";
  if (kinds.count(Cell::Kind::untouched) > 0) text += " A dot is an element that is not touched.";
  if (kinds.count(Cell::Kind::shared) > 0)
    text += " A * marks an element that several points share.";
  if (kinds.count(Cell::Kind::gap) > 0) text += " A ~ stands for what is left out.";
  return text;
}

std::string sentence_of(const Problem& problem) {
  return (problem.kind == Problem::Kind::refused ? "REFUSED by cuFFT: " : "OVERLAP: ") +
         problem.message;
}

std::string joint_size_of(const Layout& layout) {
  return fmt::format(
      "In place, the one buffer needs {} bytes.",
      std::max(footprint(layout, Side::input).bytes(), footprint(layout, Side::output).bytes()));
}

std::vector<Side> sides_in(const View& view) {
  if (view.only) return {*view.only};
  return {Side::input, Side::output};
}

bool may_share(const Layout& layout, Side side) {
  return side == Side::input && !layout.in_place && !footprint(layout, Side::output).is_real;
}

Grid grid_of(const Layout& layout, Side side, const View& view, int room) {
  GridRequest request;
  request.may_share = may_share(layout, side);
  request.width = side == Side::input ? view.input_width : view.output_width;
  request.focus = view.focus;
  request.room = room;
  return make_grid(footprint(layout, side), request);
}

}  // namespace detail
}  // namespace fft_layout
