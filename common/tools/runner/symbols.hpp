// The symbols that a compiled answer may use: those of the system and of its exercise's offers, and
// none of the harness, of Catch2 or of a device's own.
#pragma once

#include "tree.hpp"

namespace runner {

struct Symbol {
  std::string name;  // mangled
  bool is_imported;
  bool is_weak;
};

// Each name once, from all the symbol tables of a shared object.
std::vector<Symbol> symbols_of(const fs::path& library);

// Their names as they are written in C++.
Words forbidden_symbols(const Tree& tree, const Exercise& exercise,
                        const std::vector<Symbol>& symbols);

}  // namespace runner
