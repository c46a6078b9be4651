// The string operations that C++17 lacks.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace sys {

bool contains(std::string_view text, std::string_view part);
bool starts_with(std::string_view text, std::string_view prefix);
bool ends_with(std::string_view text, std::string_view suffix);
std::string trim(std::string_view text);
std::string replace_all(std::string text, std::string_view from, std::string_view to);

// What follows the first `open`, up to the next `close` or the end. Empty if there is no `open`.
std::string between(std::string_view text, std::string_view open, std::string_view close);

// A separator at the very end does not start another piece, so "a\nb\n" is two lines.
std::vector<std::string> split(std::string_view text, char separator);
std::string join(const std::vector<std::string>& pieces, std::string_view separator);

// Breaks at spaces; lines after the first start with `indent` of them. A long word stays whole.
std::vector<std::string> wrap(std::string text, std::size_t columns, std::size_t indent = 0);

// For text, or an attribute in double quotes, in HTML, SVG or XML.
std::string escape_markup(std::string_view text);

}  // namespace sys
