// Many answers of one chapter as one text. nvcc spends nearly all its time on the headers.
#pragma once

#include <mutex>
#include <set>

#include "compile.hpp"

namespace runner {

class Batch {
 public:
  explicit Batch(bool warnings_are_errors) : warnings_are_errors_(warnings_are_errors) {}

  // Returns the answer's number.
  std::size_t add(const fs::path& root, const Answer& answer);

  // Compiles and links when first asked. If this is false, the answer may or may not be at fault.
  bool builds(const Tree& tree, const fs::path& root, std::size_t number);

 private:
  std::string text_of(const fs::path& file, const fs::path& chapter_headers,
                      std::set<fs::path>& seen);
  void build(const Tree& tree, const fs::path& root);

  bool warnings_are_errors_;
  Exercise all_{};  // uses what any of them may
  std::string headers_;
  Words bodies_;  // empty for an answer that has been taken out
  std::once_flag once_;
  bool builds_ = false;
};

}  // namespace runner
