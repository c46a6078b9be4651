#pragma once

#include <harness/catch.hpp>
#include <string>
#include <sys/text.hpp>

// A line break and the indent after it count as one space.
inline void check_says(const std::string& text, const std::string& words) {
  INFO("looking for \"" << words << "\" in:\n" << text);
  CHECK(sys::contains(sys::replace_all(sys::replace_all(text, "\n  ", " "), "\n", " "), words));
}
