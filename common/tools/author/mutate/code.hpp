// Just enough of C++'s grammar to mutate a file that clang-format has laid out.
#pragma once

#include <string>
#include <vector>

namespace mutate {

struct Span {
  std::size_t begin;
  std::size_t end;

  std::string of(const std::string& text) const { return text.substr(begin, end - begin); }
};

// A text of the same length, with spaces for comments and directives and underscores inside
// literals. A raw string that holds a kernel or a callback stays, as the code that it is.
std::string code_of(const std::string& source);

// Where the bracket at `open` closes, or npos.
std::size_t closing(const std::string& code, std::size_t open);

// The trimmed items between the commas of `list` that are not in brackets or template arguments.
std::vector<Span> items(const std::string& code, Span list);

}  // namespace mutate
