// The device side of a file, as the text of LLVM's IR that clang's front end writes at -O0.
#pragma once

#include <map>
#include <set>

#include "diagnostics.hpp"

namespace cpu_device::compiler {

struct Function {
  std::string name;
  std::string header;  // define ... {
  Words body;
  Place place;
};

class Module {
 public:
  explicit Module(const std::string& text);

  std::string text() const;

  // Of an instruction or a function's header.
  Place place_of(std::string_view line) const;

  // Whether the source marks a function or variable with __device__ or one of its relatives.
  bool has(const std::string& name, const std::string& qualifier) const;
  bool has_qualifiers(const std::string& name) const { return qualifiers_.count(name) > 0; }
  Place place_of_qualifier(const std::string& name) const;

  // The line that defines or declares a variable. Empty if there is none.
  std::string variable(const std::string& name) const;

  Words types;
  Words variables;
  std::vector<Function> functions;
  Words rest;  // declarations, attributes and metadata

 private:
  struct Qualifiers {
    std::set<std::string> words;
    Place place;
  };

  void read_annotations(const std::string& line);
  std::string_view node(std::string_view text, std::string_view label) const;

  std::map<std::string, std::size_t> variable_index_;
  std::map<std::string, Qualifiers> qualifiers_;
  Words nodes_;  // of metadata, by number
};

// The name after the @ at `at`, without quotes.
std::string name_at(std::string_view line, std::size_t at);

// Every @name in a line.
Words names_in(std::string_view line);

// The %name that an instruction defines, or nothing.
std::string result_of(std::string_view line);

// What follows any `%name = `.
std::string_view operation_of(std::string_view line);

// The pieces between the commas that are outside any brackets, up to a bracket that closes.
Words operands_in(std::string_view text);

// ", !dbg !12", or nothing.
std::string location_of(std::string_view line);

// As the source would write it, with parameters.
std::string signature(const std::string& name);

// As the source would write it, without parameters.
std::string demangled(const std::string& name);

}  // namespace cpu_device::compiler
