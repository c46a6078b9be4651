#include "grid.hpp"

#include <algorithm>
#include <map>
#include <set>

namespace fft_layout::detail {
namespace {

// In order, with one `left_out` for each run of two or more that is missing.
Indices with_gaps(const std::set<Index>& chosen) {
  Indices slots;
  for (const Index place : chosen) {
    const Index missing = slots.empty() ? 0 : place - slots.back() - 1;
    if (missing > 0) slots.push_back(missing == 1 ? place - 1 : left_out);
    slots.push_back(place);
  }
  return slots;
}

// Of `count` places: both ends, the key places, their neighbours, and then the first ones, for as
// long as there are slots.
Indices choose(Index count, const Indices& key_places, std::size_t slots) {
  Indices candidates = key_places;
  for (const Index place : key_places) candidates.insert(candidates.end(), {place + 1, place - 1});
  for (Index place = 0; place < static_cast<Index>(slots); ++place) candidates.push_back(place);
  std::set<Index> chosen = {0, count - 1};
  for (const Index place : candidates) {
    if (place < 0 || place >= count || !chosen.insert(place).second) continue;
    if (count > static_cast<Index>(slots) && with_gaps(chosen).size() > slots) chosen.erase(place);
  }
  return with_gaps(chosen);
}

Cell cell_at(const Footprint& footprint, const Grid& grid, Index line, Index column,
             bool is_marked) {
  if (line == left_out || column == left_out) return {Cell::Kind::gap, {}, "~"};
  const Index element = grid.has_lanes ? column : line * grid.width + column;
  if (element >= footprint.elements()) return {Cell::Kind::past_the_end, {}, ""};
  std::vector<Point> points = points_at(footprint, element);
  const bool is_shared = is_marked && points.size() > 1;
  if (grid.has_lanes) {
    Footprint lane = footprint;
    lane.axes.front().count = 1;
    points = points_at(lane, element - footprint.index_of(line, 0));
    for (Point& point : points) point.batch = line;
  }
  if (points.empty()) return {Cell::Kind::untouched, {}, "."};
  const Point point = points.front();
  const std::string label = letter_of(point.batch) + std::to_string(point.number);
  return is_shared ? Cell{Cell::Kind::shared, point, label + "*"}
                   : Cell{Cell::Kind::touched, point, label};
}

}  // namespace

char letter_of(Index batch) { return static_cast<char>('A' + batch % 26); }

std::string Grid::heading(Index line) const {
  if (line == left_out) return "";
  return has_lanes ? std::string(1, letter_of(line)) : std::to_string(line * width);
}

int cell_size(const Grid& grid) {
  std::size_t size = std::max(std::to_string(grid.columns.back()).size(), std::size_t{2});
  for (const std::vector<Cell>& line : grid.cells) {
    for (const Cell& cell : line) size = std::max(size, cell.label.size());
  }
  return static_cast<int>(size);
}

int heading_size(const Grid& grid) {
  return static_cast<int>(grid.heading(grid.lines.back()).size());
}

Index natural_width(const Footprint& footprint) {
  const std::vector<Axis>& axes = footprint.axes;
  if (axes.size() > 2 && axes[axes.size() - 2].step > 0) return axes[axes.size() - 2].step;
  const Axis batches = axes.front();
  const Axis points = axes.back();
  if (batches.count > 1 && batches.step > (points.count - 1) * points.step) return batches.step;
  if (points.step > 1 && points.step > (batches.count - 1) * batches.step) return points.step;
  return footprint.elements();
}

Grid make_grid(const Footprint& footprint, const GridRequest& request) {
  Grid grid;
  grid.width = request.width > 0 ? request.width : natural_width(footprint);
  grid.has_lanes =
      footprint.batches() > 1 && footprint.elements() <= grid.width && find_shared(footprint);

  const Footprint& model = request.beside != nullptr ? *request.beside : footprint;
  const Index focus = std::min(request.focus, footprint.batches() - 1);
  const Indices key_places = {0, model.index_of(std::min(focus, model.batches() - 1), 0),
                              footprint.index_of(focus, 0), model.index_of(0, model.points() - 1),
                              model.elements() - 1};
  Indices columns;
  Indices lines;
  for (const Index element : key_places) {
    columns.push_back(element % grid.width);
    lines.push_back(element / grid.width);
  }
  const Index line_count =
      grid.has_lanes ? footprint.batches() : (footprint.elements() - 1) / grid.width + 1;
  if (grid.has_lanes) lines = {0, focus};
  // Lines that do not all fit are not worth the whole height.
  const int slots =
      line_count <= request.most_lines ? request.most_lines : request.most_lines * 3 / 4;
  grid.lines = choose(line_count, lines, slots);

  const bool is_marked = !(grid.has_lanes && request.may_share);
  std::map<std::pair<Index, Index>, Cell> known;
  const auto cell = [&](Index line, Index column) {
    const auto [at, is_new] = known.try_emplace({line, column});
    if (is_new) at->second = cell_at(footprint, grid, line, column, is_marked);
    return at->second;
  };
  // Labels are as wide as the numbers in sight, so the columns are cut until they fit.
  for (int count = request.room / 3;; --count) {
    grid.columns = choose(grid.width, columns, count);
    grid.cells.clear();
    for (const Index line : grid.lines) {
      std::vector<Cell>& cells = grid.cells.emplace_back();
      for (const Index column : grid.columns) {
        const bool has_ended = !cells.empty() && cells.back().kind == Cell::Kind::past_the_end;
        cells.push_back(has_ended ? cells.back() : cell(line, column));
      }
    }
    const int used =
        heading_size(grid) + static_cast<int>(grid.columns.size()) * (cell_size(grid) + 1);
    if (used <= request.room || count <= 3) return grid;
  }
}

}  // namespace fft_layout::detail
