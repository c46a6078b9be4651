// The metadata that has TIFF tags of its own, and is not in a description.
#pragma once

#include "tiff/pixels.hpp"
#include "tiff/stack.hpp"

namespace img {

// Empty if the page has none.
ColourTable colour_map_of(const TiffDirectory& page);

// Sets all but the picture's shape, which must be set, from the page and from the stack.
void describe_from_tags(const TiffDirectory& page, const TiffPixels& pixels, const Stack& stack,
                        Description& picture, std::vector<std::string>& notes);

}  // namespace img
