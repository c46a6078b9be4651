// Keeps a verdict on a terminal's screen, however much is said below it.
#pragma once

#include <string>

namespace runner {

struct ScreenSize {
  int rows;
  int columns;
};

// Of the terminal that is standard output.
ScreenSize screen_size();

// The rows that whole lines take, once the terminal has broken the long ones.
int rows_of(const std::string& lines, int columns);

// `lines`, if they fit in `size`. Otherwise as many of the first as fit with `notice` after them.
std::string fitted(const std::string& lines, const std::string& notice, ScreenSize size);

}  // namespace runner
