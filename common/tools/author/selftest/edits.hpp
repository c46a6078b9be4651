// Other answers to an exercise, written as small edits of its solution. The format is described in
// docs/writing-exercises.md.
#pragma once

#include "basics.hpp"

namespace runner {

struct Variant {
  struct Edit {
    std::string old_text;
    std::string new_text;
  };

  std::string name;
  Words says;  // what its failure must contain
  std::vector<Edit> edits;
};

// Both throw std::runtime_error, saying what is wrong with the text.
std::vector<Variant> parse_variants(const std::string& text);
std::string apply_edits(std::string solution, const Variant& variant);

// Where `part` occurs in `text` when all white space is ignored, as [begin, end) offsets.
std::vector<std::pair<std::size_t, std::size_t>> find_ignoring_space(const std::string& text,
                                                                     const std::string& part);

}  // namespace runner
