// A layout as an SVG drawing.
#include <fmt/core.h>

#include <algorithm>
#include <sys/text.hpp>
#include <utility>

#include "captions.hpp"

namespace fft_layout {
namespace {

using namespace detail;

// In pixels.
constexpr int page_width = 760;
constexpr int margin = 16;
constexpr int cell_height = 24;
constexpr int character_width = 8;  // at most, in the cells and beside the arrows

constexpr const char* ink = "#1f2933";
constexpr const char* grey = "#616e7c";
constexpr const char* red = "#b91c1c";
constexpr const char* fills[] = {"#bfdbfe", "#fde68a", "#bbf7d0", "#e9d5ff",
                                 "#fed7aa", "#a5f3fc", "#fbcfe8"};

class Page {
 public:
  void text(int x, int y, const std::string& words, const std::string& style) {
    markup(x, y, sys::escape_markup(words), style);
  }

  void markup(int x, int y, const std::string& content, const std::string& style) {
    body_ += fmt::format("<text x=\"{}\" y=\"{}\" {}>{}</text>\n", x, y, style, content);
  }

  void paragraph(const std::string& words, int size, const char* colour, const char* style = "") {
    for (const std::string& line : sys::wrap(words, (page_width - 2 * margin) * 2 / size)) {
      bottom += size + 6;
      text(margin, bottom, line, fmt::format(R"(font-size="{}" fill="{}"{})", size, colour, style));
    }
  }

  void box(int x, int y, int width, const char* fill, const char* edge) {
    body_ += fmt::format(R"(<rect x="{}" y="{}" width="{}" height="{}" fill="{}" stroke="{}"/>)",
                         x + 1, y + 1, width - 2, cell_height - 2, fill, edge);
  }

  // From a tick to an arrowhead, with its label beyond the head or beside the shaft.
  void arrow(int x0, int y0, int x1, int y1, const std::string& label) {
    const std::string tick = y0 == y1 ? "m0 -4v8m0 -4" : "m-4 0h8m-4 0";
    body_ += fmt::format(R"svg(<path d="M{} {}{}L{} {}" stroke="{}" marker-end="url(#head)"/>)svg",
                         x0, y0, tick, x1, y1, ink);
    note(x1 + 8, (y0 + y1) / 2 + 4, label);
  }

  // A label that widens the page if it must.
  void note(int x, int y, const std::string& label) {
    text(x, y, label, R"(font-size="13")");
    reach(x + static_cast<int>(label.size()) * 7);
  }

  void brace(int x0, int x1, int y) {
    body_ += fmt::format(R"(<path d="M{} {}v5H{}v-5" stroke="{}" fill="none"/>)", x0, y, x1, ink);
  }

  void reach(int x) { width_ = std::max(width_, x + margin); }

  std::string finish(const std::string& command) const {
    return fmt::format(
        R"(<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {0} {1}" width="{0}" height="{1}" )"
        R"(font-family="Helvetica, Arial, sans-serif" font-size="12" fill="{2}">
<desc>{3}</desc>
<defs><marker id="head" viewBox="0 0 10 10" refX="10" refY="5" markerWidth="8" markerHeight="8" )"
        R"(orient="auto"><path d="M0 0L10 5L0 10z"/></marker></defs>
<rect width="{0}" height="{1}" fill="#fff"/>
{4}</svg>
)",
        width_, bottom + margin, ink, command, body_);
  }

  int bottom = margin / 2;

 private:
  int width_ = page_width;
  std::string body_;
};

// An argument, as the step from element 0 to the element that it leads to.
struct Step {
  std::string label;
  bool is_down;
  int slots;  // the lines or columns that it crosses in the drawing
};

std::vector<Step> steps_in(const Grid& grid, const Layout& layout, Side side) {
  if (layout.spacing(side).embed.empty()) return {};
  const Footprint touched = footprint(layout, side);
  std::vector<Step> steps;
  for (const auto& [name, axis] :
       {std::pair{"dist", touched.axes.front()}, std::pair{"stride", touched.axes.back()}}) {
    const bool is_down = axis.step % grid.width == 0;
    const Indices& slots = is_down ? grid.lines : grid.columns;
    const auto end =
        std::find(slots.begin(), slots.end(), is_down ? axis.step / grid.width : axis.step);
    if (axis.count == 1 || end == slots.end()) continue;
    steps.push_back({fmt::format("{}{} = {}", name_of(side)[0], name, axis.step), is_down,
                     static_cast<int>(end - slots.begin())});
  }
  return steps;
}

// What the width of a line has to do with the arguments, if anything.
std::string width_label(const Grid& grid, const Layout& layout, Side side) {
  const Spacing& spacing = layout.spacing(side);
  const std::size_t rank = spacing.embed.size();
  if (rank < 2 || grid.width != spacing.embed.back() * spacing.stride) return "";
  const std::string name = fmt::format("{}nembed[{}]", name_of(side)[0], rank - 1);
  if (spacing.stride == 1) return fmt::format("{} = {}", name, grid.width);
  return fmt::format("{} * {}stride = {} * {} = {}", name, name_of(side)[0], spacing.embed.back(),
                     spacing.stride, grid.width);
}

void draw_cell(Page& page, const Cell& cell, int x, int y, int width, bool sharing_is_wrong) {
  if (cell.kind == Cell::Kind::past_the_end) return;
  std::string style = R"(text-anchor="middle")";
  if (cell.kind == Cell::Kind::touched || cell.kind == Cell::Kind::shared) {
    const bool is_wrong = cell.kind == Cell::Kind::shared && sharing_is_wrong;
    const char* fill = fills[cell.point.batch % std::size(fills)];
    const bool is_first = cell.point.number == 0;
    page.box(x, y, width, fill, is_wrong ? red : is_first ? ink : fill);
    if (is_first) style += R"( font-weight="bold")";
    if (is_wrong) style += fmt::format(R"( fill="{}")", red);
  } else {
    if (cell.kind == Cell::Kind::untouched) page.box(x, y, width, "#f5f7fa", "#e4e7eb");
    style += fmt::format(R"( fill="{}")", grey);
  }
  page.markup(x + width / 2, y + 16, cell.kind == Cell::Kind::untouched ? "&#183;" : cell.label,
              style);
}

struct Scale {
  int left;
  int cell_width;
};

void draw_grid(Page& page, const Grid& grid, const Layout& layout, Side side, Scale scale) {
  const auto [left, width] = scale;
  const int right = left + width * static_cast<int>(grid.columns.size());
  const std::vector<Step> steps = steps_in(grid, layout, side);
  page.bottom += 4;
  for (const Step& step : steps) {
    if (step.is_down) continue;
    page.bottom += 17;
    const int x = left + width / 2;
    page.arrow(x, page.bottom, x + step.slots * width, page.bottom, step.label);
  }
  page.bottom += 26;
  const int top = page.bottom;
  const std::string small = fmt::format(R"(font-size="11" fill="{}" text-anchor=)", grey);
  for (std::size_t i = 0; i < grid.columns.size(); ++i) {
    if (grid.columns[i] == left_out) continue;
    page.text(left + static_cast<int>(i) * width + width / 2, top - 5,
              std::to_string(grid.columns[i]), small + R"("middle")");
  }
  const bool sharing_is_wrong = !may_share(layout, side);
  for (std::size_t line = 0; line < grid.lines.size(); ++line, page.bottom += cell_height) {
    page.text(left - 6, page.bottom + 16, grid.heading(grid.lines[line]), small + R"("end")");
    int x = left;
    for (const Cell& cell : grid.cells[line]) {
      draw_cell(page, cell, std::exchange(x, x + width), page.bottom, width, sharing_is_wrong);
    }
  }
  int x = right + 14;
  for (const Step& step : steps) {
    if (!step.is_down) continue;
    const int y = top + cell_height / 2;
    page.arrow(x, y, x, y + step.slots * cell_height, step.label);
    x += 24 + static_cast<int>(step.label.size()) * 7;
  }
  page.reach(right);
  if (const std::string label = width_label(grid, layout, side); !label.empty()) {
    page.brace(left + 1, right - 1, page.bottom + 3);
    page.bottom += 23;
    page.note(std::max(left, (left + right - static_cast<int>(label.size()) * 6) / 2), page.bottom,
              label);
  }
}

// One scale for both sides, with a complex number as wide as two real ones where there is room.
std::vector<Scale> scales_of(const std::vector<Grid>& grids, const Layout& layout,
                             const std::vector<Side>& shown) {
  Scale common{0, 38};
  for (const Grid& grid : grids) {
    common.left = std::max(common.left, margin + 8 + heading_size(grid) * 7);
    common.cell_width = std::max(common.cell_width, cell_size(grid) * character_width + 6);
  }
  std::vector<Scale> scales(grids.size(), common);
  for (std::size_t i = 0; i < grids.size(); ++i) {
    const int room =
        (page_width - margin - common.left) / static_cast<int>(grids[i].columns.size());
    const bool other_is_real = grids.size() == 2 && footprint(layout, shown[1 - i]).is_real;
    if (other_is_real && 2 * common.cell_width <= room) scales[i].cell_width *= 2;
    if (common.cell_width > room) {
      scales[i].cell_width = std::max(room, cell_size(grids[i]) * character_width + 6);
    }
  }
  return scales;
}

}  // namespace

std::string draw_svg(const Layout& layout, const View& view) {
  const Review found = review(layout);
  const std::vector<Side> shown = sides_in(view);
  std::vector<Grid> grids;
  for (const Side side : found.accepted() ? shown : std::vector<Side>()) {
    const int room = (page_width - 2 * margin) / character_width + 1;
    grids.push_back(grid_of(layout, side, view, room));
  }
  const std::vector<Scale> scales = scales_of(grids, layout, shown);

  Page page;
  page.paragraph(title_of(layout), 15, ink, R"( font-weight="bold")");
  for (std::size_t i = 0; i < shown.size(); ++i) {
    const Side side = shown[i];
    page.bottom += 12;
    page.paragraph(fmt::format("{}: {}", name_of(side), arguments_of(layout, side)), 14, ink,
                   R"( font-weight="bold")");
    if (!found.accepted()) continue;
    page.paragraph(accesses_of(layout, side), 13, ink);
    page.paragraph("needs " + size_of(footprint(layout, side)), 13, ink);
    draw_grid(page, grids[i], layout, side, scales[i]);
  }
  page.bottom += 8;
  if (found.accepted()) page.paragraph(legend_of(grids), 12, grey);
  if (found.accepted() && layout.in_place) page.paragraph(joint_size_of(layout), 13, ink);
  for (const Problem& problem : found.problems) page.paragraph(sentence_of(problem), 13, red);
  return page.finish(command_line(layout, view));
}

}  // namespace fft_layout
