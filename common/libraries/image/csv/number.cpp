#include "csv/number.hpp"

#include <algorithm>
#include <clocale>
#include <cstdlib>

namespace img {
namespace {

bool take_prefix(std::string_view& rest, std::string_view prefix) {
  if (rest.empty() || rest[0] != prefix[0] || rest.substr(0, prefix.size()) != prefix) return false;
  rest.remove_prefix(prefix.size());
  return true;
}

bool same_word(std::string_view text, std::string_view lower_case) {
  return std::equal(text.begin(), text.end(), lower_case.begin(), lower_case.end(),
                    [](char a, char b) { return (a >= 'A' && a <= 'Z' ? a - 'A' + 'a' : a) == b; });
}

// std::from_chars would need none, but g++ 11's refuses the smallest numbers.
locale_t c_locale() {
  static const auto locale = newlocale(LC_ALL_MASK, "C", nullptr);
  return locale;
}

}  // namespace

bool CsvNumber::parse(std::string_view cell, char mark) {
  plain_.clear();
  if (take_prefix(cell, "-") || take_prefix(cell, "\u2212")) {
    plain_ += '-';
  } else {
    take_prefix(cell, "+");
  }
  finite_ = !same_word(cell, "nan") && !same_word(cell, "inf") && !same_word(cell, "infinity");
  whole_ = finite_;
  if (!finite_) {
    plain_ += cell;
    return true;
  }

  const std::size_t sign_length = plain_.size();
  if (!take_whole_part(cell, mark)) return false;
  std::size_t digits = plain_.size() - sign_length;
  if (take_prefix(cell, {&mark, 1})) {
    whole_ = false;
    plain_ += '.';
    digits += take_digits(cell);
  }
  if (take_prefix(cell, "e") || take_prefix(cell, "E")) {
    whole_ = false;
    const bool negative = take_prefix(cell, "-");
    if (!negative) take_prefix(cell, "+");
    plain_ += negative ? "e-" : "e";
    if (take_digits(cell) == 0) return false;
  }
  return digits > 0 && cell.empty();
}

bool CsvNumber::take_whole_part(std::string_view& rest, char mark) {
  const bool leading_zero = rest.substr(0, 1) == "0";
  const std::size_t first_group = take_digits(rest);
  if (rest.empty() || leading_zero || first_group == 0 || first_group > 3) return true;
  // The other mark, apostrophes, and the spaces that do not break.
  for (const char* separator : {mark == '.' ? "," : ".", "'", "\u2019", "\u00a0", "\u202f"}) {
    bool grouped = false;
    while (take_prefix(rest, separator)) {
      if (take_digits(rest) != 3) return false;
      grouped = true;
    }
    if (grouped) return rest.empty() || rest[0] == mark;
  }
  return true;
}

std::size_t CsvNumber::take_digits(std::string_view& rest) {
  std::size_t count = 0;
  while (count < rest.size() && rest[count] >= '0' && rest[count] <= '9') ++count;
  plain_.append(rest.data(), count);
  rest.remove_prefix(count);
  return count;
}

double CsvNumber::as_double() const { return strtod_l(plain_.c_str(), nullptr, c_locale()); }
float CsvNumber::as_float() const { return strtof_l(plain_.c_str(), nullptr, c_locale()); }

bool could_be_number(std::string_view cell) {
  CsvNumber number;
  return number.parse(cell, '.') || number.parse(cell, ',');
}

bool stands_for_no_value(std::string_view cell) {
  for (const char* word : {"na", "n/a", "<na>", "null", "none", "nil", "missing", "-", "--", "?",
                           ".", "#n/a", "#nv", "true", "false"}) {
    if (same_word(cell, word)) return true;
  }
  const bool spreadsheet_error = cell.size() > 2 && cell[0] == '#' &&
                                 (cell.back() == '!' || cell.back() == '?' || cell.back() == '#');
  return spreadsheet_error || cell.substr(0, 4) == "Err:";
}

}  // namespace img
