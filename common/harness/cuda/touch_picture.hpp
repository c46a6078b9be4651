// Draws which thread touched which byte of a pitched image: a column for each byte of the pitch.
#pragma once

#include <cpu_device/inspect.hpp>
#include <img/image.hpp>

namespace harness::detail {

// Each block has a colour, and its threads take turns at two shades of it. What no thread touched
// is white, or grey if it is padding or past the last row. What was touched there is red.
img::Image8 draw_touches(const cpu_device::TouchMap& map);

}  // namespace harness::detail
