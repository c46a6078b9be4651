// The source may be one raw string, many literals in a row, pieces that the program joins, or the
// argument of a macro. So both texts lose what differs between those, and long runs are matched.
#include "users_lines.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <cstdio>
#include <filesystem>
#include <sys/files.hpp>
#include <sys/text.hpp>
#include <vector>

#include "compile.hpp"

namespace ocl_checker {
namespace {

constexpr std::size_t shortest_run = 20;
constexpr int users_file_number = 1000;

// The characters of a text that count, and the offset at which each stands.
struct Essence {
  std::string characters;
  std::vector<std::size_t> offsets;

  // Adds text[begin, end) without spaces, quotes, backslashes and the letters of \n, \r and \t.
  void add(std::string_view text, std::size_t begin, std::size_t end) {
    for (std::size_t i = begin; i < std::min(end, text.size()); ++i) {
      const char c = text[i];
      const bool is_escaped = i > 0 && text[i - 1] == '\\' && (c == 'n' || c == 'r' || c == 't');
      if (is_escaped || c == '"' || c == '\\' || std::isspace(static_cast<unsigned char>(c)) != 0)
        continue;
      characters += c;
      offsets.push_back(i);
    }
  }
};

std::size_t after(std::string_view text, std::string_view closing, std::size_t from) {
  const std::size_t at = text.find(closing, from);
  return at == std::string::npos ? text.size() : at + closing.size();
}

// After the literal that begins at `at`, or else after that one character.
std::size_t end_of_piece(std::string_view text, std::size_t at) {
  if (text.substr(at, 2) == "R\"")
    return after(text, ")" + sys::between(text.substr(at), "\"", "(") + "\"", at);
  if (text[at] != '"' && text[at] != '\'') return at + 1;
  std::size_t end = at + 1;
  while (end < text.size() && text[end] != text[at] && text[end] != '\n')
    end += text[end] == '\\' ? 2 : 1;
  return end + 1;
}

// The file's own comments are left out: they part its literals, and may hold an old kernel.
Essence essence_of_file(std::string_view text) {
  Essence essence;
  for (std::size_t at = 0; at < text.size();) {
    if (text.substr(at, 2) == "//") {
      at = after(text, "\n", at);
    } else if (text.substr(at, 2) == "/*") {
      at = after(text, "*/", at + 2);
    } else {
      const std::size_t end = end_of_piece(text, at);
      essence.add(text, at, end);
      at = end;
    }
  }
  return essence;
}

// For each byte of the source, its offset in the file, or npos.
std::vector<std::size_t> offsets_in_file(const std::string& source, const std::string& file) {
  Essence ours;
  ours.add(source, 0, source.size());
  const Essence theirs = essence_of_file(file);
  const std::string& a = ours.characters;
  const std::string& b = theirs.characters;
  std::vector<std::size_t> offsets(source.size(), std::string::npos);
  for (std::size_t at = 0; at + shortest_run <= a.size();) {
    const std::string start = a.substr(at, shortest_run);
    std::size_t longest = 0;
    std::size_t best = 0;
    for (std::size_t there = 0; (there = b.find(start, there)) != std::string::npos; ++there) {
      const std::size_t length =
          std::mismatch(a.begin() + at, a.end(), b.begin() + there, b.end()).first - a.begin() - at;
      if (length <= longest) continue;
      longest = length;
      best = there;
    }
    for (std::size_t i = 0; i < longest; ++i)
      offsets[ours.offsets[at + i]] = theirs.offsets[best + i];
    at += std::max<std::size_t>(longest, 1);
  }
  return offsets;
}

std::vector<std::size_t> starts_of_lines(const std::string& text) {
  std::vector<std::size_t> starts = {0};
  for (std::size_t at = 0; (at = text.find('\n', at)) != std::string::npos;) starts.push_back(++at);
  return starts;
}

}  // namespace

std::string with_users_lines(const std::string& ptx, const std::string& source,
                             const std::string& users_file) {
  if (!std::filesystem::is_regular_file(users_file)) return ptx;
  const std::string file = sys::read_file(users_file);
  const std::vector<std::size_t> offsets = offsets_in_file(source, file);
  const std::vector<std::size_t> source_starts = starts_of_lines(source);
  const std::vector<std::size_t> file_starts = starts_of_lines(file);

  std::vector<std::string> lines = sys::split(ptx, '\n');
  int source_number = 0;
  for (const std::string& line : lines) {
    if (sys::contains(line, source_file)) std::sscanf(line.c_str(), " .file %d", &source_number);
  }
  for (std::string& line : lines) {
    int number = 0;
    std::size_t row = 0;
    std::size_t column = 0;
    if (std::sscanf(line.c_str(), " .loc %d %zu %zu", &number, &row, &column) != 3 ||
        number != source_number || row == 0 || row > source_starts.size()) {
      continue;
    }
    const std::size_t at = source_starts[row - 1] + std::max<std::size_t>(column, 1) - 1;
    if (at >= offsets.size() || offsets[at] == std::string::npos) continue;
    const auto next = std::upper_bound(file_starts.begin(), file_starts.end(), offsets[at]);
    line = fmt::format("\t.loc\t{} {} {}", users_file_number, next - file_starts.begin(), column);
  }
  const std::string quoted =
      sys::replace_all(sys::replace_all(users_file, "\\", "\\\\"), "\"", "\\042");
  lines.push_back(fmt::format("\t.file\t{} \"{}\"\n", users_file_number, quoted));
  return sys::join(lines, "\n");
}

}  // namespace ocl_checker
