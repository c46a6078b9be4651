#include <sys/text.hpp>

#include <algorithm>

namespace sys {

bool contains(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

bool starts_with(std::string_view text, std::string_view prefix) {
  return text.substr(0, prefix.size()) == prefix;
}

bool ends_with(std::string_view text, std::string_view suffix) {
  return text.size() >= suffix.size() && text.substr(text.size() - suffix.size()) == suffix;
}

std::string trim(std::string_view text) {
  constexpr std::string_view blanks = " \t\r\n";
  const auto first = text.find_first_not_of(blanks);
  if (first == std::string_view::npos) return {};
  return std::string(text.substr(first, text.find_last_not_of(blanks) - first + 1));
}

std::string replace_all(std::string text, std::string_view from, std::string_view to) {
  if (from.empty()) return text;
  for (auto at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size())) {
    text.replace(at, from.size(), to);
  }
  return text;
}

std::string between(std::string_view text, std::string_view open, std::string_view close) {
  const auto start = text.find(open);
  if (start == std::string_view::npos) return {};
  text.remove_prefix(start + open.size());
  return std::string(text.substr(0, text.find(close)));
}

std::vector<std::string> split(std::string_view text, char separator) {
  std::vector<std::string> pieces;
  for (std::size_t start = 0; start < text.size();) {
    const auto end = std::min(text.find(separator, start), text.size());
    pieces.emplace_back(text.substr(start, end - start));
    start = end + 1;
  }
  return pieces;
}

std::string join(const std::vector<std::string>& pieces, std::string_view separator) {
  std::string text;
  for (const auto& piece : pieces) {
    if (&piece != &pieces.front()) text += separator;
    text += piece;
  }
  return text;
}

std::vector<std::string> wrap(std::string text, std::size_t columns, std::size_t indent) {
  std::vector<std::string> lines;
  while (text.size() > columns) {
    const auto first_break = text.find(' ', text.find_first_not_of(' '));
    if (first_break == std::string::npos) break;
    const auto space = text.rfind(' ', std::max(columns, first_break));
    lines.push_back(text.substr(0, space));
    text.replace(0, space + 1, indent, ' ');
  }
  lines.push_back(text);
  return lines;
}

std::string escape_markup(std::string_view text) {
  std::string escaped = replace_all(std::string(text), "&", "&amp;");
  escaped = replace_all(std::move(escaped), "<", "&lt;");
  escaped = replace_all(std::move(escaped), ">", "&gt;");
  return replace_all(std::move(escaped), "\"", "&quot;");
}

}  // namespace sys
