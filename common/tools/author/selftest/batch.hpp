// Many answers of one chapter as one text. nvcc spends nearly all its time on the headers.
#pragma once

#include <mutex>

#include "compile.hpp"

namespace runner {

class Batch {
 public:
  explicit Batch(bool warnings_are_errors) : warnings_are_errors_(warnings_are_errors) {}

  // Refuses an answer whose macros or main would meet the others'.
  bool add(const fs::path& root, const Answer& answer);

  // Compiles and links when first asked. If that fails, any or none of the answers may be at fault.
  bool builds(const Tree& tree, const fs::path& root);

 private:
  bool warnings_are_errors_;
  Exercise all_{};  // uses what any of them may
  std::string headers_;
  std::string bodies_;
  int count_ = 0;
  std::once_flag once_;
  bool builds_ = false;
};

}  // namespace runner
