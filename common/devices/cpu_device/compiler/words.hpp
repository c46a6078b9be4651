// Command lines, lists of words, and how a step of the compiler fails.
#pragma once

#include <fnmatch.h>

#include <algorithm>
#include <string>
#include <string_view>
#include <sys/text.hpp>
#include <vector>

namespace cpu_device::compiler {

using Words = std::vector<std::string>;

inline Words& operator+=(Words& a, const Words& b) {
  a.insert(a.end(), b.begin(), b.end());
  return a;
}

inline Words operator+(Words a, const Words& b) { return a += b; }

inline Words words_of(std::string_view text) { return sys::split(text, ' '); }

// `list` has words with spaces between them.
inline bool is_one_of(std::string_view word, std::string_view list) {
  const Words words = words_of(list);
  return std::find(words.begin(), words.end(), word) != words.end();
}

inline bool starts_with_one_of(std::string_view word, std::string_view list) {
  const Words starts = words_of(list);
  return std::any_of(starts.begin(), starts.end(),
                     [&](const std::string& start) { return sys::starts_with(word, start); });
}

// The patterns are the shell's.
inline bool matches(const std::string& text, std::initializer_list<const char*> patterns) {
  return std::any_of(patterns.begin(), patterns.end(),
                     [&](const char* pattern) { return fnmatch(pattern, text.c_str(), 0) == 0; });
}

// Thrown once the messages have been printed.
struct Failure {
  int exit_status;
};

}  // namespace cpu_device::compiler
