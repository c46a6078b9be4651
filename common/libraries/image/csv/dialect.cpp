#include "csv/dialect.hpp"

#include "io/decoder.hpp"

#include <algorithm>

namespace img {
namespace {

constexpr std::string_view delimiters = ",;\t| ";  // in the order of CsvOptions::Delimiter

bool holds(std::string_view text, char c) { return text.find(c) != std::string_view::npos; }

// A row of numbers, whichever way it is split.
bool looks_numeric(std::string_view line) {
  bool any = false;
  while (!line.empty()) {
    const std::string_view piece = line.substr(0, line.find_first_of(",;\t| \""));
    if (!piece.empty() && !could_be_number(piece)) return false;
    any = any || !piece.empty();
    line.remove_prefix(std::min(piece.size() + 1, line.size()));
  }
  return any;
}

// Nothing for a line of one cell. A comma may be inside a number, so the others come first.
std::optional<char> delimiter_of(std::string_view line) {
  std::string outside_quotes;
  bool quoted = false;
  for (const char c : line) {
    if (c == '"') quoted = !quoted;
    if (!quoted) outside_quotes += c;
  }
  for (const char c : {';', '|'}) {
    if (holds(outside_quotes, c)) return c;
  }
  if (holds(outside_quotes, '\t') && outside_quotes.find(",\t") == std::string::npos) return '\t';
  if (holds(outside_quotes, ',')) return ',';
  if (holds(outside_quotes, ' ')) return ' ';
  return std::nullopt;
}

}  // namespace

char csv_delimiter(std::string_view text, const CsvOptions& options) {
  if (options.delimiter) return delimiters.at(static_cast<int>(*options.delimiter));
  CsvRows lines(text, '\n', options.skip_rows.value_or(0));
  std::optional<char> last;
  for (CsvRow line; lines.next(line);) {
    const std::string_view content = line.cells[0];
    // Excel's own hint.
    if (content.size() == 5 && content.substr(0, 4) == "sep=") return content[4];
    if (line.is_comment() || content.find_first_not_of(",;\t| \"") == std::string::npos) continue;
    last = delimiter_of(content);
    if (last && looks_numeric(content)) break;
  }
  return last.value_or(',');
}

bool DecimalMarkDetector::see(const CsvRow& row, std::size_t column) {
  const std::string_view cell = row.cells[column];
  const bool with_point = number_.parse(cell, '.');
  if (!holds(cell, '.') && !holds(cell, ',')) return with_point;
  const bool with_comma = number_.parse(cell, ',');
  if (!with_point && !with_comma) return false;
  std::optional<Cell>& first = with_point && with_comma
                                   ? (holds(cell, '.') ? ambiguous_point_ : ambiguous_comma_)
                                   : (with_point ? needs_point_ : needs_comma_);
  if (!first) first = Cell{row, column};
  return true;
}

char DecimalMarkDetector::mark(char delimiter) const {
  if (needs_point_ && needs_comma_) {
    needs_comma_->row.refuse(needs_comma_->column,
                             "has a decimal comma, but " +
                                 quoted_excerpt(needs_point_->row.cells[needs_point_->column]) +
                                 " on line " + std::to_string(needs_point_->row.line) +
                                 " has a decimal point");
  }
  if (needs_point_) return '.';
  if (needs_comma_) return ',';
  // Where points group thousands, spreadsheets separate cells by semicolons or tabs.
  const bool point_is_safe = delimiter != ';' && delimiter != '\t';
  const std::optional<Cell>& doubt =
      ambiguous_comma_ || point_is_safe ? ambiguous_comma_ : ambiguous_point_;
  if (doubt) {
    doubt->row.refuse(doubt->column,
                      "may have a fraction, or thousands; `decimal_mark=point` or "
                      "`decimal_mark=comma` settles it");
  }
  return '.';
}

bool could_be_one_number(const CsvRow& row) {
  const std::size_t end = row.text.find_last_not_of(" \t") + 1;
  const std::size_t start = row.text.find_first_not_of(" \t");
  return CsvNumber().parse(row.text.substr(start, end - start), ',');
}

}  // namespace img
