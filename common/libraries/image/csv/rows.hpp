// A text as rows of cells. Lines end in LF, CRLF or CR, and a cell in quotes may hold anything.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace img {

struct CsvRow {
  std::int64_t line = 0;  // on which it starts, counted from 1
  std::string_view text;
  // Without their quotes and the space around them. Empty cells at the end are left out.
  std::vector<std::string_view> cells;

  // The lines with no value between the row before and this one: those with empty cells, and all.
  std::int64_t empty_rows_above = 0;
  std::int64_t blank_or_empty_above = 0;

  // "# " and some remark, as NumPy writes them.
  bool is_comment() const;

  [[noreturn]] void refuse(const std::string& cause) const;
  [[noreturn]] void refuse(std::size_t column, const std::string& cause) const;
};

class CsvRows {
 public:
  // A delimiter of ' ' stands for any run of spaces and tabs. One of '\n' gives whole lines.
  CsvRows(std::string_view text, char delimiter, std::int64_t skipped_lines = 0);

  // The next row that has a cell.
  bool next(CsvRow& row);

 private:
  std::string_view take_cell(const CsvRow& row);
  void skip_blanks();
  bool at_line_end() const { return rest_.empty() || rest_[0] == '\n' || rest_[0] == '\r'; }
  void end_line();

  std::string_view rest_;
  char delimiter_;
  std::int64_t line_ = 1;
};

}  // namespace img
