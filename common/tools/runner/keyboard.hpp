// Single key presses, without Enter and without echo.
#pragma once

#include <chrono>

namespace runner {

// Puts the terminal back when destroyed, and also when a signal ends the program.
class Keyboard {
 public:
  static bool is_there();

  Keyboard();
  ~Keyboard();
  Keyboard(const Keyboard&) = delete;
  Keyboard& operator=(const Keyboard&) = delete;

  // In lower case; 0 if none came in time. The end of input reads as 'q'.
  char wait_for_key(std::chrono::milliseconds patience) const;
};

}  // namespace runner
