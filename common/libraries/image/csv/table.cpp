#include "csv/table.hpp"

#include "csv/dialect.hpp"
#include "io/decoder.hpp"

#include <algorithm>

namespace img {
namespace {

std::string skip_rows_advice(const CsvRow& row) {
  return "`skip_rows=" + std::to_string(row.line) + "`";
}

// A word, as opposed to a number that went wrong: 5%, $5, 1.2.3, NA.
bool is_label(std::string_view cell) {
  if (cell.empty() || could_be_number(cell) || stands_for_no_value(cell)) return false;
  constexpr std::string_view full_width = "\xef\xbc";  // how East Asian digits start
  const bool has_digit =
      cell.find_first_of("0123456789") != std::string_view::npos || cell.substr(0, 2) == full_width;
  const char first = cell[0] | 0x20;
  return !has_digit || (first >= 'a' && first <= 'z') || cell[0] == '#';
}

class TableFinder {
 public:
  TableFinder(std::string_view text, const CsvOptions& options)
      : options_(options), table_{text, csv_delimiter(text, options)} {
    if (options.skip_rows.value_or(0) < 0 || options.skip_columns.value_or(0) < 0) {
      throw std::runtime_error("a negative number of rows or columns cannot be skipped");
    }
    table_.skipped_lines = options.skip_rows.value_or(0);
    table_.first_column = options.skip_columns.value_or(0);
  }

  CsvTable find(bool shape_is_known) {
    table_.for_each_row([&](const CsvRow& row) { last_ = row; });
    if (!options_.skip_rows) skip_heading();
    table_.for_each_row([&](const CsvRow& row) { take(row); });
    if (table_.rows == 0) throw std::runtime_error("the file is text, but has no row of numbers");
    if (!shape_is_known) {
      refuse_one_column_or_two();
      refuse_numbered_columns();
      refuse_numbered_rows();
      check_single_column();
      resolve_gaps();
      note_empty_margins();
    }
    if (options_.decimal_mark) {
      table_.decimal_mark = *options_.decimal_mark == CsvOptions::DecimalMark::comma ? ',' : '.';
    } else {
      table_.decimal_mark = marks_.mark(table_.delimiter);
    }
    return table_;
  }

 private:
  // A row is passed over only if it cannot be a row of the matrix with a fault in it.
  bool is_heading(const CsvRow& row) const {
    if (row.cells.size() <= table_.first_column) return true;
    const auto first = std::find_if(row.cells.begin() + table_.first_column, row.cells.end(),
                                    [](std::string_view cell) { return !cell.empty(); });
    const auto any = [&](bool (*is)(std::string_view)) {
      return std::any_of(first, row.cells.end(), is);
    };
    if (row.cells.size() < last_.cells.size()) {
      return !could_be_number(*first) && !stands_for_no_value(*first) &&
             (is_label(*first) || !any(could_be_number));
    }
    return any(is_label) && !any(could_be_number);
  }

  void skip_heading() {
    CsvRows rows(table_.text, table_.delimiter);
    std::int64_t first_line = 0;
    CsvRow row;
    while (rows.next(row) && (row.is_comment() || is_heading(row))) {
      if (row.is_comment()) continue;
      if (first_line == 0) first_line = row.line;
      header_ = row;
    }
    if (row.cells.empty()) throw std::runtime_error("the file is text, but has no row of numbers");
    table_.skipped_lines = row.line - 1;
    has_empty_rows_above_ = row.empty_rows_above > 0;
    if (first_line == 0) return;
    const std::string last_line = std::to_string(header_.line);
    table_.notes.push_back(first_line == header_.line
                               ? "line " + last_line + " is taken for a title or header"
                               : "lines " + std::to_string(first_line) + " to " + last_line +
                                     " are taken for a title or header");
  }

  void take(const CsvRow& row) {
    if (table_.rows == 0) begin_with(row);
    for (std::size_t c = 0; c < row.cells.size(); ++c) {
      if (c < table_.first_column) {
        if (!options_.skip_columns && !row.cells[c].empty()) refuse_gap_in_first_row(c);
      } else if (!marks_.see(row, c)) {
        refuse_cell(row, c);
      }
    }
    const std::size_t count = row.cells.size() - std::min(row.cells.size(), table_.first_column);
    if (count != table_.columns) {
      row.refuse("the row has " + std::to_string(count) + " numbers, but line " +
                 std::to_string(first_.line) + " has " + std::to_string(table_.columns) +
                 advice_on_widths(row));
    }
    if (table_.rows > 0 && table_.gap_above(row) > 0) {
      gaps_.push_back({table_.rows, table_.gap_above(row), row.line});
    }
    could_be_one_column_ = could_be_one_column_ && could_be_one_number(row);
    const std::string_view lead = row.cells[table_.first_column];
    for (const int from : {0, 1}) {
      rows_count_from_[from] = rows_count_from_[from] && lead == std::to_string(table_.rows + from);
    }
    ++table_.rows;
  }

  void begin_with(const CsvRow& row) {
    first_ = row;
    while (!options_.skip_columns && row.cells[table_.first_column].empty()) ++table_.first_column;
    if (row.cells.size() <= table_.first_column)
      row.refuse("the skipped columns are all there are");
    table_.columns = row.cells.size() - table_.first_column;
  }

  [[noreturn]] void refuse_gap_in_first_row(std::size_t column) const {
    first_.refuse(column, "is empty; if the rows and columns are labelled, " +
                              skip_rows_advice(first_) + " and `skip_columns=" +
                              std::to_string(table_.first_column) + "` leave the labels out");
  }

  [[noreturn]] void refuse_cell(const CsvRow& row, std::size_t column) const {
    const std::string_view cell = row.cells[column];
    if (cell.empty()) row.refuse(column, "is empty; write nan for a missing value");
    if (stands_for_no_value(cell))
      row.refuse(column, "is not a number; write nan for a missing value");
    std::string advice;
    if (table_.rows == 0) {
      advice = "; if the line is a header, " + skip_rows_advice(row) + " leaves it out";
      if (column == table_.first_column && row.cells.size() > column + 1) {
        advice +=
            ", and if the column holds labels, `skip_columns=" + std::to_string(column + 1) + "`";
      }
    }
    row.refuse(column, "is not a number" + advice);
  }

  std::string advice_on_widths(const CsvRow& row) const {
    if (table_.delimiter == ',' && could_be_one_number(first_) && could_be_one_number(row)) {
      return "; for one column with decimal commas, give `delimiter=semicolon`";
    }
    if (table_.rows > 1) return "";
    return "; if that is a title, " + skip_rows_advice(first_) + " leaves it out";
  }

  void refuse_one_column_or_two() const {
    if (options_.delimiter || table_.delimiter != ',' || table_.columns != 2) return;
    if (!could_be_one_column_ || options_.decimal_mark == CsvOptions::DecimalMark::point) return;
    if (options_.sample_type && !is_floating(*options_.sample_type)) return;
    if (header_.cells.size() == 2 && header_.text.find(", ") == std::string_view::npos) return;
    first_.refuse(quoted_excerpt(first_.text) +
                  " may be two numbers, or one with a decimal comma; `delimiter=comma` or "
                  "`delimiter=semicolon` settles it");
  }

  // pandas heads its columns 0, 1, 2 and so on.
  void refuse_numbered_columns() const {
    if (options_.skip_rows || table_.rows < 2 || table_.columns < 2) return;
    if (header_.cells.size() == first_.cells.size()) return;  // the columns have their names
    for (std::size_t c = 0; c < table_.columns; ++c) {
      if (first_.cells[table_.first_column + c] != std::to_string(c)) return;
    }
    first_.refuse("the row may be samples, or the columns' numbers; `skip_rows=" +
                  std::to_string(first_.line - 1) + "` or " + skip_rows_advice(first_) +
                  " settles it");
  }

  // A header that leaves out the first column, above one that counts.
  void refuse_numbered_rows() const {
    if (options_.skip_columns || header_.cells.empty() || table_.columns < 2) return;
    const std::size_t column = table_.first_column;
    const bool full = header_.cells.size() == first_.cells.size();
    const bool unnamed = full && header_.cells[column].empty();
    const bool counting = table_.rows > 1 && (rows_count_from_[0] || rows_count_from_[1]);
    const bool one_short = table_.columns > 2 && header_.cells.size() + 1 == first_.cells.size();
    if (!unnamed && !(counting && one_short)) return;
    first_.refuse(column,
                  "may be a sample, or the row's label; `skip_columns=" + std::to_string(column) +
                      "` or `skip_columns=" + std::to_string(column + 1) + "` settles it");
  }

  // With one cell to a row, a spoilt value looks like a title.
  void check_single_column() {
    if (table_.columns > 1) return;
    if (!header_.cells.empty() && header_.line + 1 == first_.line) {
      const std::string_view cell = header_.cells.back();
      if (could_be_number(cell.substr(cell.rfind(' ') + 1))) {
        header_.refuse(header_.cells.size() - 1, "is not a number; if the line is a header, " +
                                                     skip_rows_advice(header_) + " leaves it out");
      }
    }
  }

  // Closing a gap would move every later row up, which is right only between two channels.
  void resolve_gaps() {
    if (options_.empty_rows == CsvOptions::EmptyRows::skip) return;
    table_.gaps_are_nan = options_.empty_rows == CsvOptions::EmptyRows::nan;
    for (const Gap& gap : gaps_) {
      const std::int64_t height = table_.rows / std::max(options_.channels, 1);
      if (table_.gaps_are_nan) {
        table_.rows += gap.rows;
      } else if (height == 0 || gap.rows_above % height != 0) {
        throw std::runtime_error("line " + std::to_string(gap.next_line) +
                                 " follows a row of empty cells, which may be missing values or "
                                 "only spacing; `empty_rows=nan` or `empty_rows=skip` settles it");
      }
    }
  }

  // Spreadsheets leave such margins, but pandas writes a border of NaN in the same way.
  void note_empty_margins() {
    CsvRows rest(table_.text.substr(last_.text.data() - table_.text.data()), table_.delimiter);
    CsvRow after;
    rest.next(after);
    rest.next(after);
    const std::string_view line = last_.text.substr(0, last_.text.find_last_not_of(' ') + 1);
    std::string sides;
    const auto add = [&](bool is_empty, const char* side) {
      if (is_empty) sides += (sides.empty() ? "" : ", ") + std::string(side);
    };
    add(has_empty_rows_above_ || first_.empty_rows_above > 0, "top");
    add(after.empty_rows_above > 0, "bottom");
    add(!options_.skip_columns && table_.first_column > 0, "left");
    add(line.back() == table_.delimiter, "right");
    if (sides.empty()) return;
    table_.notes.push_back("the empty cells around the numbers (" + sides +
                           ") are left out; if they are missing values, write nan in them");
  }

  struct Gap {
    std::int64_t rows_above, rows, next_line;
  };

  const CsvOptions& options_;
  CsvTable table_;
  CsvRow header_;  // the last row of the heading
  CsvRow first_;
  CsvRow last_;
  DecimalMarkDetector marks_;
  bool could_be_one_column_ = true;
  bool has_empty_rows_above_ = false;
  std::vector<Gap> gaps_;
  bool rows_count_from_[2] = {true, true};
};

}  // namespace

CsvTable find_csv_table(std::string_view text, const CsvOptions& options, bool shape_is_known) {
  return TableFinder(text, options).find(shape_is_known);
}

}  // namespace img
