// The symbols that a compiled answer may use: those of the system and of its exercise's offers, and
// none of the harness, of Catch2 or of a device's own.
#pragma once

#include "tree.hpp"

namespace runner {

struct Symbol {
  std::string name;  // mangled
  char type;         // as nm prints it

  bool is_imported() const { return type == 'U' || is_weak_import(); }
  bool is_weak_import() const { return type == 'w' || type == 'v'; }
};

std::vector<Symbol> symbols_of(const Tree& tree, const fs::path& object);

// Their names as they are written in C++.
Words forbidden_symbols(const Tree& tree, const Exercise& exercise,
                        const std::vector<Symbol>& symbols);

}  // namespace runner
