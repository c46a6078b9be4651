// Keeps a program from replacing a file that it has read by less than that file holds.
#pragma once

#include "io/decoder.hpp"

namespace img {

// Returns what the picture's metadata should carry. A file that is read only in part is also
// remembered for the rest of the process, because an Image carries no metadata.
SourceFile remember_source(const Input& input, const Decoder& decoder);

// Throws std::invalid_argument if writing the picture to `path` would do that.
void require_source_survives(const std::string& path, const Description& picture);

}  // namespace img
