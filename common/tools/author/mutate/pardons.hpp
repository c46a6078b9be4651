// tests/CH/mutants.txt: the mutants that are right answers, and so may pass.
#pragma once

#include <map>
#include <set>
#include <string>

namespace mutate {

// The names of mutants, by the name of their exercise.
using Pardons = std::map<std::string, std::set<std::string>>;

// Throws std::runtime_error for a mutant that has no exercise or no reason above it.
Pardons parse_pardons(const std::string& text);

}  // namespace mutate
