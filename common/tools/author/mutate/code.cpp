#include "code.hpp"

#include <algorithm>
#include <cctype>
#include <sys/text.hpp>

namespace mutate {
namespace {

bool is_opener(char c) { return c == '(' || c == '[' || c == '{'; }
bool is_closer(char c) { return c == ')' || c == ']' || c == '}'; }

std::size_t end_of_line(const std::string& text, std::size_t at) {
  while (at < text.size() && (text[at] != '\n' || text[at - 1] == '\\')) ++at;
  return at;
}

std::size_t end_of_literal(const std::string& text, std::size_t open) {
  std::size_t at = open + 1;
  while (at < text.size() && text[at] != text[open]) at += text[at] == '\\' ? 2 : 1;
  return std::min(at + 1, text.size());
}

std::size_t after(const std::string& text, const std::string& mark, std::size_t from) {
  const std::size_t at = text.find(mark, from);
  return at == std::string::npos ? text.size() : at + mark.size();
}

}  // namespace

std::string code_of(const std::string& source) {
  std::string code = source;
  for (std::size_t at = 0; at < source.size();) {
    const auto starts = [&](std::string_view text) {
      return source.compare(at, text.size(), text) == 0;
    };
    const auto cover = [&](std::size_t end, char with) {
      for (; at < end; ++at) code[at] = source[at] == '\n' ? '\n' : with;
    };
    const bool follows_digit = at > 0 && std::isdigit(source[at - 1] & 0x7f) != 0;
    if (starts("//") || starts("#")) {
      cover(end_of_line(source, at + 1), ' ');
    } else if (starts("/*")) {
      cover(after(source, "*/", at + 2), ' ');
    } else if (starts("R\"(")) {
      const std::size_t end = after(source, ")\"", at + 3);
      const std::string body = source.substr(at + 3, end - at - 5);
      const bool is_code = sys::contains(body, "__kernel") || sys::contains(body, "__device__");
      const std::size_t body_begin = at + 3;
      cover(end, is_code ? ' ' : '_');
      if (is_code) code.replace(body_begin, body.size(), code_of(body));
    } else if (starts("\"") || (starts("'") && !follows_digit)) {
      cover(end_of_literal(source, at), '_');
    } else {
      ++at;
    }
  }
  return code;
}

std::size_t closing(const std::string& code, std::size_t open) {
  int depth = 0;
  for (std::size_t at = open; at < code.size(); ++at) {
    depth += static_cast<int>(is_opener(code[at])) - static_cast<int>(is_closer(code[at]));
    if (depth == 0) return at;
  }
  return std::string::npos;
}

std::vector<Span> items(const std::string& code, Span list) {
  std::vector<Span> found;
  int templates = 0;  // an operator has a space before it, and a template's bracket has none
  std::size_t begin = list.begin;
  for (std::size_t at = list.begin; at <= list.end; ++at) {
    if (at == list.end || (code[at] == ',' && templates == 0)) {
      const std::size_t first = code.find_first_not_of(" \n", begin);
      if (first < at) found.push_back({first, code.find_last_not_of(" \n", at - 1) + 1});
      begin = at + 1;
    } else if (is_opener(code[at])) {
      at = std::min(closing(code, at), list.end - 1);
    } else if (code[at] == '<' && code[at - 1] != ' ' && code[at - 1] != '<') {
      ++templates;
    } else if (code[at] == '>' && templates > 0 && code[at - 1] != '-') {
      --templates;
    }
  }
  return found;
}

}  // namespace mutate
