// From samples to the picture that a viewer would show.
#pragma once

#include <img/description.hpp>
#include <img/image.hpp>

namespace img {

// The first slice as 8-bit RGB, not yet turned by its orientation. `stretch` shows samples of more
// than 8 bits from their least to their greatest value, where they have no display range.
Image8 render_rgb(const Description& picture, const void* samples, bool stretch);

Image8 turned_upright(Image8 rgb, int orientation);

}  // namespace img
