// One side's memory as lines of cells, cut down to what a drawing has room for.
#pragma once

#include "collisions.hpp"

namespace fft_layout::detail {

// Among a grid's lines or columns, it stands for those left out.
constexpr Index left_out = -1;

struct Cell {
  enum class Kind { gap, past_the_end, untouched, touched, shared };

  Kind kind;
  Point point{};
  std::string label;  // "B12"
};

struct Grid {
  Index width = 0;         // elements to a line
  bool has_lanes = false;  // overlapping signals on one line of memory get a line of cells each
  Indices columns;
  Indices lines;
  std::vector<std::vector<Cell>> cells;

  // The index of the line's first element, or the letter of its lane.
  std::string heading(Index line) const;
};

struct GridRequest {
  Index width = 0;  // 0 follows the layout
  Index focus = 1;
  int most_lines = 16;
  int room = 0;                       // for a line and its heading, in characters
  const Footprint* beside = nullptr;  // another, whose grid is to have the same lines and columns
  bool may_share = false;             // lanes then show the overlap, and need no marks
};

Grid make_grid(const Footprint& footprint, const GridRequest& request);

// A row of the image that the layout suggests.
Index natural_width(const Footprint& footprint);

char letter_of(Index batch);

// In characters: the widest label or column number, and the widest heading.
int cell_size(const Grid& grid);
int heading_size(const Grid& grid);

}  // namespace fft_layout::detail
