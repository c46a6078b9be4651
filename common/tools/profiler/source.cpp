#include "source.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <sys/files.hpp>
#include <sys/text.hpp>

namespace profiler {
namespace {

constexpr int most_signature_lines = 16;

const Words& lines_of(const fs::path& file) {
  static std::map<fs::path, Words> files;
  const auto [entry, is_new] = files.try_emplace(file);
  if (is_new && fs::is_regular_file(file)) entry->second = sys::split(sys::read_text(file), '\n');
  return entry->second;
}

bool is_name_character(unsigned char c) { return std::isalnum(c) != 0 || c == '_'; }

// The last name of each parameter, in the list whose opening parenthesis comes just before `text`.
Words names_in_list(std::string_view text) {
  Words names(1);
  int depth = 0;
  bool is_default_value = false;
  for (std::size_t at = 0; at < text.size() && depth >= 0; ++at) {
    const char c = text[at];
    if (text.substr(at, 2) == "//" || text.substr(at, 2) == "/*") {
      const bool is_block = text[at + 1] == '*';
      at = std::min(text.find(is_block ? "*/" : "\n", at + 2), text.size()) + (is_block ? 1 : 0);
    } else if (c == '(' || c == '<' || c == '[' || c == '{') {
      ++depth;
    } else if (c == ')' || c == '>' || c == ']' || c == '}') {
      --depth;
    } else if (depth == 0 && (c == ',' || c == '=')) {
      is_default_value = c == '=';
      if (c == ',') names.emplace_back();
    } else if (depth == 0 && !is_default_value && is_name_character(c)) {
      if (at == 0 || !is_name_character(text[at - 1])) names.back().clear();
      names.back() += c;
    }
  }
  return names;
}

}  // namespace

Place Place::parse(const std::string& text, const fs::path& folder) {
  const std::size_t colon = text.rfind(':');
  if (colon == std::string::npos) return {};
  return {(folder / text.substr(0, colon)).lexically_normal(), std::atoi(&text[colon + 1])};
}

std::string Place::text() const {
  return file.empty() ? "an unknown line" : fmt::format("{}:{}", shown_path(file), line);
}

std::string shown_path(const fs::path& path) {
  const std::string relative = path.lexically_proximate(fs::current_path());
  return sys::starts_with(relative, "../../..") ? path.string() : relative;
}

std::string source_line(const Place& place) {
  const Words& lines = lines_of(place.file);
  if (place.line < 1 || place.line > static_cast<int>(lines.size())) return "";
  std::string text = sys::replace_all(lines[place.line - 1], "\t", "    ");
  std::replace_if(
      text.begin(), text.end(), [](unsigned char c) { return c < ' ' || c == 127; }, ' ');
  return text;
}

Place start_of_definition(const std::string& kernel, const Place& place) {
  for (int line = place.line; line > place.line - most_signature_lines; --line) {
    if (sys::contains(source_line({place.file, line}), kernel + "(")) return {place.file, line};
  }
  return place;
}

Words parameter_names(const std::string& kernel, const Place& place, std::size_t count) {
  std::string text;
  for (int line = place.line; line < place.line + most_signature_lines; ++line)
    text += source_line({place.file, line}) + "\n";
  const std::size_t name = text.find(kernel + "(");
  Words names;
  if (name < text.find('\n')) names = names_in_list(text.substr(name + kernel.size() + 1));
  if (names.size() == count) return names;
  names.clear();
  for (std::size_t i = 1; i <= count; ++i) names.push_back(fmt::format("argument {}", i));
  return names;
}

}  // namespace profiler
