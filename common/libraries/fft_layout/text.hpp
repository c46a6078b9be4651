// A grid in characters.
#pragma once

#include "captions.hpp"

namespace fft_layout::detail {

// The column numbers, and then one for each line. None ends in a space.
Lines text_of(const Grid& grid, bool colour);

}  // namespace fft_layout::detail
