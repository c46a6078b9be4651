// Finds the matrix in a CSV file: below any title and header, and beside any empty columns.
#pragma once

#include <img/reader.hpp>

#include "csv/rows.hpp"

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

  // Calls visit(row) for each row of the matrix.
  template <typename Visit>
  void for_each_row(const Visit& visit) const {
    CsvRows all(text, delimiter, skipped_lines);
    for (CsvRow row; all.next(row);) {
      if (!row.is_comment()) visit(row);
    }
  }
};

// Every row has `columns` numbers from `first_column` on. Anything else is refused by its line, and
// so is whatever could be read in two ways, unless the caller knows the shape and will check it.
CsvTable find_csv_table(std::string_view text, const CsvOptions& options, bool shape_is_known);

}  // namespace img
