#include "tokens.hpp"

#include <cctype>

namespace cpu_device::compiler {
namespace {

// Of the token, comment or directive that starts at `at`.
std::size_t end_of_token(const std::string& text, std::size_t at) {
  const auto after = [&](const std::string& end, std::size_t from) {
    return std::min(text.find(end, from), text.size() - end.size()) + end.size();
  };
  const auto starts = [&](std::string_view start) {
    return text.compare(at, start.size(), start) == 0;
  };
  if (starts("/*")) return after("*/", at + 2);
  if (starts("::")) return at + 2;
  if (starts("R\"") && text.find('(', at) != std::string::npos)
    return after(")" + text.substr(at + 2, text.find('(', at) - at - 2) + "\"", at);
  std::size_t end = at + 1;
  if (starts("//") || starts("#") || starts("\"") || starts("'")) {
    const char last = starts("/") || starts("#") ? '\n' : text[at];
    while (end < text.size() && text[end] != last && text[end] != '\n')
      end += text[end] == '\\' ? 2 : 1;
    return std::min(end + 1, text.size());
  }
  const bool is_number = std::isdigit(static_cast<unsigned char>(text[at])) != 0;
  while (is_in_name(text[at]) && (is_in_name(text[end]) || (is_number && text[end] == '\''))) ++end;
  return end;
}

}  // namespace

bool is_in_name(char c) { return std::isalnum(static_cast<unsigned char>(c)) != 0 || c == '_'; }

Tokens::Tokens(std::string file, const Words& lines) : file_(std::move(file)) {
  const std::string text = sys::replace_all(sys::join(lines, "\n") + "\n", "\r\n", "\n");
  int line = 1;
  int column = 1;
  for (std::size_t at = 0; at < text.size();) {
    const std::string token = text.substr(at, end_of_token(text, at) - at);
    const bool is_comment = sys::starts_with(token, "//") || sys::starts_with(token, "/*");
    if (!is_comment && token[0] > ' ' && token[0] != '#') tokens_.push_back({token, line, column});
    for (const char c : token) {
      line += c == '\n' ? 1 : 0;
      column = c == '\n' ? 1 : column + 1;
    }
    at += token.size();
  }
}

std::string_view Tokens::operator[](int index) const {
  return index >= 0 && index < size() ? tokens_[index].text : std::string_view();
}

Place Tokens::place(int index) const {
  if (index < 0 || index >= size()) return {};
  return {file_, tokens_[index].line, tokens_[index].column};
}

int Tokens::at(const Place& place) const {
  const auto is_before = [&](const Token& token) {
    return std::pair(token.line, token.column) < std::pair(place.line, place.column);
  };
  return static_cast<int>(std::partition_point(tokens_.begin(), tokens_.end(), is_before) -
                          tokens_.begin());
}

int Tokens::find(int first, int end, std::string_view words) const {
  const Words wanted = words_of(words);
  while (first < end && std::count(wanted.begin(), wanted.end(), (*this)[first]) == 0) ++first;
  return std::min(first, end);
}

int Tokens::closing(int index) const {
  for (int depth = 0; index < size(); ++index) {
    const char c = tokens_[index].text[0];
    if (c == '(' || c == '[' || c == '{') ++depth;
    if ((c == ')' || c == ']' || c == '}') && --depth == 0) break;
  }
  return index;
}

int Tokens::enclosing_brace(int index) const {
  for (int depth = 0; --index >= 0;) {
    if ((*this)[index] == "}") ++depth;
    if ((*this)[index] == "{" && --depth < 0) break;
  }
  return std::max(index, -1);
}

int Tokens::start_of_statement(int index) const {
  while (index > 0 && !is_one_of((*this)[index - 1], "; { }")) --index;
  return index;
}

}  // namespace cpu_device::compiler
