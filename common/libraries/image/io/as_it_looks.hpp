// PNG, BMP and Netpbm files are for looking at. Where one cannot hold a picture's colour table or
// photometric, it gets samples that look the same.
#pragma once

#include <img/description.hpp>

namespace img {

// Changes the description to that of the file. Returns the file's samples, or none if they are the
// picture's own. Adds a sentence to `losses` if they are not.
std::vector<std::uint8_t> as_it_looks(Description& picture, const void* samples, Format format,
                                      std::vector<std::string>& losses);

}  // namespace img
