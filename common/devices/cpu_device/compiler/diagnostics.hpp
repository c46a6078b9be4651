// Errors and warnings: clang's, read from its output, and cpu-nvcc's own.
#pragma once

#include "words.hpp"

namespace cpu_device::compiler {

struct Place {
  std::string file;  // empty if there is no place
  int line = 0;
  int column = 0;

  bool is_users() const;
};

// Such as a header of the C++ library or of Thrust, or one of our CUDA headers.
bool is_system_file(const std::string& file);

// Without its end. Empty if it cannot be read.
std::string source_line(const Place& place);

struct Note {
  Place place;
  std::string text;
};

enum class Severity {
  warning,
  error,
  unsupported,  // an error, but the program may be right and need something that the device lacks
};

struct Diagnostic {
  Place place;
  std::string text;
  std::string advice = {};  // sentences
  Severity severity = Severity::error;
  std::vector<Note> notes = {};
};

using Diagnostics = std::vector<Diagnostic>;

Diagnostic unsupported(const Place& place, const std::string& feature);

// Reads what clang prints with -fno-caret-diagnostics.
Diagnostics parse_diagnostics(const std::string& output);

// What the two sides of one file said, with nothing twice.
Diagnostics merge_sides(const Diagnostics& device, const Diagnostics& host);

bool has_errors(const Diagnostics& diagnostics);

// Prints them, and throws a Failure if there is an error among them.
void report(const Diagnostics& diagnostics, bool warnings_are_errors);

}  // namespace cpu_device::compiler
