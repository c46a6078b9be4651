// Changed copies of source files, which clang reads in place of the files. Lines keep their
// numbers.
#pragma once

#include <filesystem>
#include <functional>
#include <map>

#include "tokens.hpp"

namespace cpu_device::compiler {

class Copies {
 public:
  explicit Copies(std::filesystem::path scratch) : scratch_(std::move(scratch)) {}

  // Without what has been inserted. Empty if the file cannot be changed.
  Tokens tokens(const std::string& file);

  // Calls `change` with a line and the index of the column, unless the place has been changed
  // already. False if the line stays as it is.
  bool edit(const Place& place, const std::function<void(std::string&, std::size_t)>& change);

  // What follows keeps its column too. False if the text is there already, or cannot be put there.
  bool insert(const Place& place, const std::string& text);

  // Has clang read one of our headers first.
  void include(const std::string& header) { header_ = header; }

  // Writes the copies, and makes clang read them.
  Words options() const;

 private:
  struct Line {
    std::string text;
    std::map<int, Words> insertions = {};  // by column
    int changed_from = 0;  // the column from which on clang's messages may be about other text
  };

  std::vector<Line>& lines_of(const std::string& file);
  Line* unchanged_line(const Place& place);

  std::filesystem::path scratch_;
  std::map<std::string, std::vector<Line>> files_;
  std::string header_;
};

}  // namespace cpu_device::compiler
