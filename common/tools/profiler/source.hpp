// Places in the user's source, and the text there.
#pragma once

#include <map>

#include "basics.hpp"

namespace profiler {

using namespace runner;

struct Place {
  fs::path file;  // absolute; empty if unknown
  int line = 0;

  // From "FILE:LINE", where a relative path starts at `folder`.
  static Place parse(const std::string& text, const fs::path& folder);

  std::string text() const;  // as the caller would type it
  bool operator<(const Place& other) const {
    return std::tie(file, line) < std::tie(other.file, other.line);
  }
  bool operator==(const Place& other) const { return file == other.file && line == other.line; }
};

// A path as the caller would type it.
std::string shown_path(const fs::path& path);

// Empty if the file cannot be read or has no such line. Tabs are spaces, as are control characters.
std::string source_line(const Place& place);

// The line with the kernel's name, at or just before `place`; or else `place`.
Place start_of_definition(const std::string& kernel, const Place& place);

// Of the kernel whose definition starts at `place`. If they cannot be told, they are "argument N".
Words parameter_names(const std::string& kernel, const Place& place, std::size_t count);

}  // namespace profiler
