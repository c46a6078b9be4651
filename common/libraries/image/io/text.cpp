#include "io/text.hpp"

#include <charconv>
#include <filesystem>

namespace img {

std::optional<double> parse_number(std::string_view text) {
  double value = 0;
  const char* const end = text.data() + text.size();
  const auto [stop, error] = std::from_chars(text.data(), end, value);
  return stop == end && error == std::errc() ? std::optional(value) : std::nullopt;
}

std::string number_text(double value) {
  char text[32];
  return {text, std::to_chars(text, std::end(text), value).ptr};
}

std::string number_text(double value, int digits) {
  char text[32];
  return {text, std::to_chars(text, std::end(text), value, std::chars_format::general, digits).ptr};
}

// std::filesystem::path has the one conversion that C++17 does not deprecate.
std::optional<std::u16string> to_utf16(std::string_view utf8) {
  try {
    return std::filesystem::u8path(utf8).u16string();
  } catch (const std::system_error&) {
    return std::nullopt;
  }
}

std::optional<std::string> to_utf8(const std::u16string& utf16) {
  try {
    return std::filesystem::path(utf16).u8string();
  } catch (const std::system_error&) {
    return std::nullopt;
  }
}

std::string quoted_excerpt(std::string_view text) {
  constexpr std::size_t most = 40;
  constexpr char hex[] = "0123456789abcdef";
  std::string shown = "\"";
  for (const unsigned char c : text.substr(0, most)) {
    if (c >= ' ' && c <= '~' && c != '`') {
      shown += c;
    } else {
      shown += {'\\', 'x', hex[c / 16], hex[c % 16]};
    }
  }
  return shown + (text.size() > most ? "...\"" : "\"");
}

}  // namespace img
