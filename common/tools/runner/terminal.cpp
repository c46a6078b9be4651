#include "terminal.hpp"

#include <fmt/core.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <sys/terminal.hpp>
#include <sys/text.hpp>

namespace runner {
namespace {

constexpr int widest_prose = 110;

std::string wrapped(const std::string& line, std::size_t columns) {
  const std::size_t indent = std::min(line.find_first_not_of(' '), line.size());
  const bool is_code = sys::contains(line, " | ") || indent >= 6;
  return columns == 0 || is_code ? line : sys::join(sys::wrap(line, columns, indent), "\n");
}

// "FILE:LINE: ..."
bool starts_with_place(const std::string& line) {
  const std::string word = line.substr(0, line.find(' '));
  const std::size_t colon = word.find(':');
  return colon != std::string::npos && word.back() == ':' &&
         word.find_first_of("123456789", colon) == colon + 1;
}

}  // namespace

std::string styled(Style style, const std::string& text) {
  if (style == Style::plain || !sys::takes_colour()) return text;
  return fmt::format("\033[{}m{}\033[0m", static_cast<int>(style), text);
}

std::string status_label(Status status) {
  if (status == Status::skipped) return styled(Style::yellow, "SKIPPED");
  return status == Status::passed ? styled(Style::green, "PASSED") : styled(Style::red, "FAILED");
}

int terminal_columns() {
  winsize size{};
  if (ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) != 0) return 0;
  return size.ws_col > 0 ? size.ws_col : 80;
}

void clear_screen() {
  fmt::print("{}", sys::takes_escapes(STDOUT_FILENO) ? "\033[H\033[2J" : "\n\n");
}

void erase_lines(int count) {
  if (sys::takes_escapes(STDOUT_FILENO)) fmt::print("\033[{}A\033[J", count);
}

std::string indented(const std::string& text, int spaces) {
  const int columns = std::min(terminal_columns(), widest_prose);
  std::string result;
  for (std::string line : sys::split(text, '\n')) {
    std::replace_if(
        line.begin(), line.end(), [](unsigned char c) { return c < ' ' && c != '\t'; }, ' ');
    result += line.empty() ? "" : wrapped(std::string(spaces, ' ') + line, columns);
    result += '\n';
  }
  return result;
}

std::string highlighted(const std::string& message) {
  std::string result;
  bool is_cause = false;
  for (const std::string& line : sys::split(message, '\n')) {
    Style style = starts_with_place(line) ? Style::bold : Style::plain;
    if (sys::starts_with(line, "test: ")) style = Style::faint;
    if (is_cause) style = Style::yellow;
    is_cause = sys::starts_with(line, "first wrong pixel");
    for (const std::string& row : sys::split(indented(line + "\n"), '\n')) {
      result += styled(style, row) + "\n";
    }
  }
  return result;
}

std::string reflowed(const std::string& markdown) {
  Words lines;
  bool in_code = false;
  bool in_paragraph = false;
  for (const std::string& line : sys::split(markdown, '\n')) {
    const bool is_fence = sys::starts_with(line, "```");
    const bool is_prose = !is_fence && !in_code && !line.empty() && !sys::starts_with(line, "    ");
    if (is_fence) {
      in_code = !in_code;
    } else if (is_prose && in_paragraph && !sys::starts_with(line, "- ")) {
      lines.back() += " " + sys::trim(line);
    } else {
      lines.push_back(in_code ? "    " + line : line);
    }
    in_paragraph = is_prose && terminal_columns() > 0;
  }
  return indented(sys::join(lines, "\n"));
}

StatusLine::StatusLine(const std::string& text) {
  if (sys::takes_escapes(STDERR_FILENO)) fmt::print(stderr, "\r\033[K{}", text);
}

StatusLine::~StatusLine() {
  if (sys::takes_escapes(STDERR_FILENO)) fmt::print(stderr, "\r\033[K");
}

}  // namespace runner
