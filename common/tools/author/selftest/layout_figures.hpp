// Checks that a page shows what `./workbook layout` draws.
#pragma once

#include "catalog.hpp"

namespace runner {

// An SVG that the page links to, or a block of text in it, with the arguments that made it.
struct LayoutFigure {
  Words arguments;
  fs::path svg;  // empty for a block of text
  Words lines;   // of the block, after its command
};

// The SVGs whose <desc> is a layout command, and the blocks that start with "$ " and one.
std::vector<LayoutFigure> layout_figures(const fs::path& page);

// One for each figure that `program` draws otherwise. In a block, "..." stands for lines left out.
Words layout_faults(const std::vector<LayoutFigure>& figures, const fs::path& program);

}  // namespace runner
