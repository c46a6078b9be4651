// A cell as a number, whatever the locale of the program that wrote it, or of this one.
#pragma once

#include <string>
#include <string_view>

namespace img {

class CsvNumber {
 public:
  // Whether the cell is a number when `mark` is the decimal mark: a sign, digits that may be
  // grouped in threes, a fraction and an exponent; or nan, inf or infinity.
  bool parse(std::string_view cell, char mark);

  // These are of the last cell that was a number.
  bool is_written_whole() const { return whole_; }
  bool is_written_finite() const { return finite_; }
  double as_double() const;
  float as_float() const;  // rounded once

 private:
  bool take_whole_part(std::string_view& rest, char mark);
  std::size_t take_digits(std::string_view& rest);

  std::string plain_;  // as C writes it
  bool whole_ = false;
  bool finite_ = false;
};

// With either decimal mark.
bool could_be_number(std::string_view cell);

// What programs put where a value is missing or wrong, such as NA and #DIV/0!
bool stands_for_no_value(std::string_view cell);

}  // namespace img
