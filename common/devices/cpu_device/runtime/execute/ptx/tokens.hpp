// PTX text, a token at a time.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace cpu_device::detail::ptx {

// Thrown for PTX that is malformed, or that the CPU device does not have. It completes the sentence
// "the CPU device does not support".
struct Unsupported {
  std::string what;
};

// A word, with any dots in it, is one token. So is a number, a string or one mark of punctuation.
class Tokens {
 public:
  explicit Tokens(std::string_view text) : rest_(text) { next(); }

  // Empty at the end of the text.
  std::string_view peek() const { return token_; }
  // The text from the current token on.
  std::string_view rest() const { return {token_.data(), token_.size() + rest_.size()}; }
  std::string_view next();
  bool accept(std::string_view token);
  void expect(std::string_view token);
  std::uint64_t integer();

  // Skips the current token and the rest of its line.
  void skip_line();
  // Skips up to and including `token`.
  void skip_past(std::string_view token);
  // The current token is an opening brace. Returns the text up to the matching one, with both.
  std::string_view skip_braces();

 private:
  std::string_view token_;
  std::string_view rest_;
};

struct Number {
  enum class Kind { integer, f32, f64 };
  std::uint64_t bits = 0;
  Kind kind = Kind::integer;

  // As a value of a PTX type such as "f32" or "u8".
  std::uint64_t as(std::string_view type) const;
};

bool starts_number(std::string_view token);
Number read_number(Tokens& tokens);

// For a PTX type without its dot; 0 for any other word. A predicate counts as 4 bytes.
unsigned bytes_of_type(std::string_view type);

}  // namespace cpu_device::detail::ptx
