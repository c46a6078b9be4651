// Reads just enough of a declaration to know what __device__ and its relatives are attached to.
#pragma once

#include <vector>

#include "tokens.hpp"

namespace cpu_device::detail {

struct Declaration {
  using Index = Tokens::Index;

  bool is_function = false;
  std::vector<Index> names;
  Index begin = 0;
  Index end = 0;  // a variable's semicolon; a function's opening brace, or its semicolon

  // Whether `word` stands before the first name.
  bool has(const Tokens& tokens, std::string_view word) const;
};

// The declaration that the specifier at `keyword` belongs to.
Declaration read_declaration(const Tokens& tokens, Tokens::Index keyword);

}  // namespace cpu_device::detail
