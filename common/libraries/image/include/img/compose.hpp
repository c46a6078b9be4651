// Pictures made from other pictures, for people to look at. Unsuitable arguments are a
// std::invalid_argument.
#pragma once

#include <img/image.hpp>

#include <vector>

namespace img {

// From grey, grey and alpha, RGB or RGBA. What is transparent is laid over white.
Image8 to_rgb(Image8 image);

// Each pixel becomes a square of factor x factor pixels.
Image8 enlarge(const Image8& image, int factor);

// Left to right with their tops level, `gap` pixels apart, as RGB on white.
Image8 side_by_side(const std::vector<Image8>& images, int gap = 8);

}  // namespace img
