// Splits preprocessed C++ just finely enough to find CUDA's additions and edit them in place.
#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace cpu_device::detail {

// Words, numbers and literals are tokens, and so is each single character of punctuation. Edits
// never add or remove a line, so the compiler's messages keep their line numbers.
class Tokens {
 public:
  using Index = std::ptrdiff_t;

  explicit Tokens(std::string_view source);

  Index size() const { return static_cast<Index>(tokens_.size()); }

  // Empty outside the source, so that looking around needs no bounds checks.
  std::string_view operator[](Index i) const { return i >= 0 && i < size() ? tokens_[i] : ""; }
  bool is_word(Index i) const;

  bool is_one_of(Index i, std::initializer_list<std::string_view> choices) const;

  // Not from a system header, nor from one of the CPU device's.
  bool is_users(Index i) const { return is_users_[i]; }

  // Whether the tokens from `i` on are the characters of `punctuation`.
  bool spells(Index i, std::string_view punctuation) const;

  // The bracket that pairs with the one at `i`, in either direction; outside the source if none.
  Index partner(Index i) const;

  // The first of the characters in `stops` from `i` on that is not inside (), [] or {}.
  Index find_outside_brackets(Index i, std::string_view stops) const;

  // The tokens in [first, last) on one line.
  std::string text(Index first, Index last) const;

  // "FILE:LINE", from the preprocessor's line markers.
  std::string place(Index i) const;

  void replace(Index i, std::string text) { edits_[i] = std::move(text); }
  void erase(Index first, Index last);
  void append(Index i, const std::string& text);

  std::string edited_source() const;

 private:
  std::string_view source_;
  std::vector<std::string_view> tokens_;
  std::vector<bool> is_users_;
  std::map<Index, std::string> edits_;
};

}  // namespace cpu_device::detail
