// Pictures of a layout: memory as lines of cells, each with the signal that touches it as a letter,
// and its place in that signal. What is too large is shown in part. All throw as review() does.
#pragma once

#include <fft_layout/layout.hpp>
#include <optional>

namespace fft_layout {

struct View {
  std::optional<Side> only;
  Index input_width = 0;  // elements to a line; 0 follows the layout
  Index output_width = 0;
  Index focus = 1;  // the signal whose start is kept in sight, besides the first and the last
};

// The arguments, each side's formula, size and cells, and the review, in 80 columns.
std::string draw_text(const Layout& layout, const View& view = {}, bool colour = false);

// The same without the notes. Its <desc> holds command_line().
std::string draw_svg(const Layout& layout, const View& view = {});

// "./workbook layout --n 7,7 ..."
std::string command_line(const Layout& layout, const View& view = {});

}  // namespace fft_layout
