// How a file separates its cells and marks its fractions. Both are worked out from its numbers.
#pragma once

#include <img/reader.hpp>

#include "csv/number.hpp"
#include "csv/rows.hpp"

namespace img {

// As CsvRows takes it.
char csv_delimiter(std::string_view text, const CsvOptions& options);

// Is shown every number, and then tells the decimal mark.
class DecimalMarkDetector {
 public:
  // Returns whether the cell is a number with either mark.
  bool see(const CsvRow& row, std::size_t column);

  // Refuses a file that has both, or whose only marks might as well group thousands.
  char mark(char delimiter) const;

 private:
  struct Cell {
    CsvRow row;
    std::size_t column;
  };
  CsvNumber number_;
  std::optional<Cell> needs_point_;
  std::optional<Cell> needs_comma_;
  std::optional<Cell> ambiguous_point_;
  std::optional<Cell> ambiguous_comma_;
};

// "1,5": a number with a decimal comma, or two whole numbers?
bool could_be_one_number(const CsvRow& row);

}  // namespace img
