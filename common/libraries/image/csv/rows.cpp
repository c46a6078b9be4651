#include "csv/rows.hpp"

#include "io/decoder.hpp"

#include <algorithm>

namespace img {
namespace {

std::string_view trimmed(std::string_view cell) {
  constexpr std::string_view no_break_space = "\xc2\xa0";
  for (std::size_t before = 0; before != cell.size();) {
    before = cell.size();
    for (const std::string_view blank : {{" "}, {"\t"}, no_break_space}) {
      if (cell.size() < blank.size()) continue;
      if (cell.back() == blank.back() && cell.substr(cell.size() - blank.size()) == blank) {
        cell.remove_suffix(blank.size());
      } else if (cell[0] == blank[0] && cell.substr(0, blank.size()) == blank) {
        cell.remove_prefix(blank.size());
      }
    }
  }
  return cell;
}

}  // namespace

bool CsvRow::is_comment() const { return cells[0] == "#" || cells[0].substr(0, 2) == "# "; }

void CsvRow::refuse(const std::string& cause) const {
  throw std::runtime_error("line " + std::to_string(line) + ": " + cause);
}

void CsvRow::refuse(std::size_t column, const std::string& cause) const {
  const std::string cell = cells[column].empty() ? "the cell" : quoted_excerpt(cells[column]);
  throw std::runtime_error("line " + std::to_string(line) + ", column " +
                           std::to_string(column + 1) + ": " + cell + " " + cause);
}

CsvRows::CsvRows(std::string_view text, char delimiter, std::int64_t skipped_lines)
    : rest_(text), delimiter_(delimiter) {
  constexpr std::string_view byte_order_mark = "\xef\xbb\xbf";
  if (rest_.substr(0, 3) == byte_order_mark) rest_.remove_prefix(3);
  while (line_ <= skipped_lines && !rest_.empty()) {
    while (!at_line_end()) rest_.remove_prefix(1);
    end_line();
  }
}

bool CsvRows::next(CsvRow& row) {
  row.cells.clear();
  row.empty_rows_above = row.blank_or_empty_above = 0;
  while (row.cells.empty() && !rest_.empty()) {
    row.line = line_;
    const std::string_view start = rest_;
    do {
      row.cells.push_back(trimmed(take_cell(row)));
      if (delimiter_ != ' ' && !at_line_end()) rest_.remove_prefix(1);
    } while (!at_line_end());
    row.text = start.substr(0, start.size() - rest_.size());
    end_line();
    while (!row.cells.empty() && row.cells.back().empty()) row.cells.pop_back();
    if (!row.cells.empty()) break;
    ++row.blank_or_empty_above;
    const char marks[] = {'"', delimiter_ == ' ' ? '"' : delimiter_, '\0'};
    row.empty_rows_above += row.text.find_first_of(marks) != std::string_view::npos;
  }
  return !row.cells.empty();
}

// Stops at the delimiter or the line's end.
std::string_view CsvRows::take_cell(const CsvRow& row) {
  const auto at_cell_end = [&] {
    return at_line_end() || rest_[0] == delimiter_ || (delimiter_ == ' ' && rest_[0] == '\t');
  };
  skip_blanks();
  const std::string_view start = rest_;
  if (delimiter_ == '\n' || rest_.empty() || rest_[0] != '"') {
    while (!at_cell_end()) rest_.remove_prefix(1);
    return start.substr(0, start.size() - rest_.size());
  }
  rest_.remove_prefix(1);
  while (rest_.substr(0, 1) != "\"" || rest_.substr(0, 2) == "\"\"") {
    if (rest_.empty()) row.refuse("a quote is never closed");
    if (at_line_end()) {
      end_line();
    } else {
      rest_.remove_prefix(rest_[0] == '"' ? 2 : 1);
    }
  }
  const std::string_view inside = start.substr(1, start.size() - rest_.size() - 1);
  rest_.remove_prefix(1);
  if (delimiter_ != ' ') skip_blanks();
  if (at_cell_end()) return inside;
  // With more after the closing quote, the quotes are part of a text.
  while (!at_cell_end()) rest_.remove_prefix(1);
  return start.substr(0, start.size() - rest_.size());
}

void CsvRows::skip_blanks() {
  while (!rest_.empty() && (rest_[0] == ' ' || (rest_[0] == '\t' && delimiter_ != '\t'))) {
    rest_.remove_prefix(1);
  }
}

void CsvRows::end_line() {
  rest_.remove_prefix(rest_.substr(0, 2) == "\r\n" ? 2 : std::min<std::size_t>(rest_.size(), 1));
  ++line_;
}

}  // namespace img
