// What the dimensions of a NumPy array mean, as letters from "TZCYX" with the slowest first.
#pragma once

#include <img/description.hpp>

namespace img {

// For writing: those that are longer than 1, with colours last and other channels before the rows.
std::string npy_axes(const Description& picture);

// For a file that does not say. Empty if the shape could be read in two ways.
std::string evident_axes(const std::vector<std::int64_t>& shape);

// Where the shape alone would mislead, the header ends in this comment and the axes. NumPy parses
// the header as Python, and so passes over it.
inline constexpr std::string_view npy_axes_comment = "# axes=";

}  // namespace img
