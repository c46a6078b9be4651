// The words that every kind of drawing shares.
#pragma once

#include <fft_layout/drawing.hpp>
#include <fft_layout/review.hpp>

#include "grid.hpp"

namespace fft_layout::detail {

using Lines = std::vector<std::string>;

std::string braced(const Indices& numbers);  // "{1, 640}", or "NULL" for none

std::string title_of(const Layout& layout);                 // "n = {7, 7}, batch = 91, C2C, ..."
std::string arguments_of(const Layout& layout, Side side);  // "inembed = {1, 640}, istride = ..."
std::string formula_of(const Layout& layout, Side side);    // "input[b*7 + (y*640 + x)*1]"
std::string accesses_of(const Layout& layout, Side side);   // "reads input[...] for b < 91, y < 7"
std::string size_of(const Footprint& footprint);            // "4477 cufftComplex (35816 bytes)"

// How to read these grids.
std::string legend_of(const std::vector<Grid>& grids);

// "REFUSED: ...", for each problem, and the size of the one buffer of a transform in place.
std::string sentence_of(const Problem& problem);
std::string joint_size_of(const Layout& layout);

std::vector<Side> sides_in(const View& view);
Grid grid_of(const Layout& layout, Side side, const View& view, int room);

// Whether two points at one element do no harm there.
bool may_share(const Layout& layout, Side side);

// A grid in characters: the column numbers, and then one for each line. None ends in a space.
Lines text_of(const Grid& grid, bool colour);

}  // namespace fft_layout::detail
