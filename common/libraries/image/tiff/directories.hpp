// Where a TIFF's pages are. libtiff finds page n by walking from the first each time, and only
// warns of a tag that the file's end has cut off, even the one that says what the pages mean.
#pragma once

#include "io/bytes.hpp"

#include <optional>
#include <vector>

namespace img {

// The offset of each page's directory. A broken chain is refused, unless it reaches `wanted_page`.
std::vector<std::uint64_t> tiff_directories(Bytes file, std::optional<int> wanted_page);

}  // namespace img
