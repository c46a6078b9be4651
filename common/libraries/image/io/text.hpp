// Numbers and text in a file's metadata, whatever the locale.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace img {

// Nothing unless the whole text is a number.
std::optional<double> parse_number(std::string_view text);

// The fewest digits that read back as the same number, or else that many.
std::string number_text(double value);
std::string number_text(double value, int digits);

// Nothing if the text is not valid in its encoding.
std::optional<std::u16string> to_utf16(std::string_view utf8);
std::optional<std::string> to_utf8(const std::u16string& utf16);

// A piece of the file that is safe to print: short, and with no control characters.
std::string quoted_excerpt(std::string_view text);

}  // namespace img
