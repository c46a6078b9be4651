// Finds the matrix in a CSV file: below any title and header, and beside any empty columns.
#pragma once

#include <img/reader.hpp>

#include "csv/rows.hpp"

#include <utility>

namespace img {

struct CsvTable {
  std::string_view text;
  char delimiter = ',';
  char decimal_mark = '.';
  std::int64_t skipped_lines = 0;
  std::size_t first_column = 0;
  std::size_t columns = 0;
  std::int64_t rows = 0;
  std::vector<std::string> notes{};
  bool gaps_are_nan = false;

  // The rows without values above this one. In a single column, a blank line is such a row.
  std::int64_t gap_above(const CsvRow& row) const {
    return columns == 1 ? row.blank_or_empty_above : row.empty_rows_above;
  }

  // Calls visit(row) for each row of the matrix.
  template <typename Visit>
  void for_each_row(const Visit& visit) const {
    CsvRows all(text, delimiter, skipped_lines);
    CsvRow missing;  // has no cells until the matrix has begun
    std::int64_t empty_rows = 0;
    std::int64_t blank_or_empty = 0;
    for (CsvRow row; all.next(row);) {
      empty_rows += row.empty_rows_above;
      blank_or_empty += row.blank_or_empty_above;
      if (row.is_comment()) continue;
      row.empty_rows_above = std::exchange(empty_rows, 0);
      row.blank_or_empty_above = std::exchange(blank_or_empty, 0);
      for (std::int64_t gap = missing.cells.empty() ? 0 : gap_above(row); gap > 0; --gap) {
        missing.line = row.line - gap;
        visit(missing);
      }
      if (gaps_are_nan && missing.cells.empty())
        missing.cells.assign(first_column + columns, "nan");
      visit(row);
    }
  }
};

// Every row has `columns` numbers from `first_column` on. Anything else is refused by its line, and
// so is whatever could be read in two ways, unless the caller knows the shape and will check it.
CsvTable find_csv_table(std::string_view text, const CsvOptions& options, bool shape_is_known);

}  // namespace img
