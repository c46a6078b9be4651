#include "screen.hpp"

#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <sys/text.hpp>

namespace runner {
namespace {

// It errs on the wide side: any character of three bytes or more may take two columns.
int width_of(const std::string& line) {
  constexpr int tab_columns = 8;
  int width = 0;
  for (std::size_t at = 0; at < line.size(); ++at) {
    const auto byte = static_cast<unsigned char>(line[at]);
    if (byte == '\033') {
      at = std::min(line.find('m', at), line.size());
    } else if (byte == '\t') {
      width += tab_columns;
    } else if ((byte & 0xC0) != 0x80) {
      width += byte >= 0xE0 ? 2 : 1;
    }
  }
  return width;
}

}  // namespace

ScreenSize screen_size() {
  winsize size{};
  ioctl(STDOUT_FILENO, TIOCGWINSZ, &size);
  return {size.ws_row > 0 ? size.ws_row : 24, size.ws_col > 0 ? size.ws_col : 80};
}

int rows_of(const std::string& lines, int columns) {
  int rows = 0;
  for (const std::string& line : sys::split(lines, '\n'))
    rows += std::max(1, (width_of(line) + columns - 1) / columns);
  return rows;
}

std::string fitted(const std::string& lines, const std::string& notice, ScreenSize size) {
  if (rows_of(lines, size.columns) <= size.rows) return lines;
  int room = size.rows - rows_of(notice, size.columns);
  if (room < 0) return "";
  std::string kept;
  for (const std::string& line : sys::split(lines, '\n')) {
    room -= rows_of(line + "\n", size.columns);
    if (room < 0) break;
    kept += line + "\n";
  }
  return kept + notice;
}

}  // namespace runner
