// Text for people: colour, wrapping, and a line that shows progress.
#pragma once

#include <string>

#include "basics.hpp"

namespace runner {

enum class Style { plain = 0, bold = 1, faint = 2, red = 31, green = 32, yellow = 33 };

// Plain unless standard output is a terminal that has colours, and NO_COLOR is unset.
std::string styled(Style style, const std::string& text);
std::string status_label(Status status);  // "FAILED", in its colour

// The terminal's width; 0 when standard output is not one.
int terminal_columns();

void clear_screen();
void erase_lines(int count);  // those just above the cursor

// Indents every line. On a terminal it also wraps prose at spaces, and leaves quoted code alone.
// Control characters, which an answer may have printed, are made harmless.
std::string indented(const std::string& text, int spaces = 2);

// A verdict's message, indented, with its places and its likely cause standing out.
std::string highlighted(const std::string& message);

// Markdown, indented. On a terminal its paragraphs are filled to the width.
std::string reflowed(const std::string& markdown);

// A line that a terminal shows on standard error until the end of its scope.
class StatusLine {
 public:
  explicit StatusLine(const std::string& text);
  ~StatusLine();
  StatusLine(const StatusLine&) = delete;
  StatusLine& operator=(const StatusLine&) = delete;
};

}  // namespace runner
