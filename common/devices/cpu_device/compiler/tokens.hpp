// A source file as it is written, without its comments and directives. Macros are not expanded.
#pragma once

#include "diagnostics.hpp"

namespace cpu_device::compiler {

// Its tokens are words, literals, :: and single signs.
class Tokens {
 public:
  Tokens(std::string file, const Words& lines);

  int size() const { return static_cast<int>(tokens_.size()); }

  // Empty outside the file.
  std::string_view operator[](int index) const;
  Place place(int index) const;

  // The first token that is not before `place`.
  int at(const Place& place) const;

  // The first token in [first, end) that is one of `words`, or else `end`.
  int find(int first, int end, std::string_view words) const;
  bool has(int first, int end, std::string_view words) const {
    return find(first, end, words) < end;
  }

  // The bracket that closes the one at `index`, or else the end.
  int closing(int index) const;

  // The { that `index` stands in, or else -1.
  int enclosing_brace(int index) const;

  // What follows the last of ; { and } before `index`.
  int start_of_statement(int index) const;

 private:
  struct Token {
    std::string text;
    int line;
    int column;
  };

  std::string file_;
  std::vector<Token> tokens_;
};

bool is_in_name(char c);

}  // namespace cpu_device::compiler
