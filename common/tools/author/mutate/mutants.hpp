// Small mechanical changes to a solution, each of which its tests ought to notice.
#pragma once

#include <string>
#include <vector>

namespace mutate {

struct Mutant {
  std::string name;    // the changed lines, with [old => new] in them; unique in its file
  std::string source;  // the whole file
  int line;
};

// In the order of the file. Some of them will not compile.
std::vector<Mutant> mutants_of(const std::string& source);

}  // namespace mutate
