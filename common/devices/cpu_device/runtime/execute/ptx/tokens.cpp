#include "tokens.hpp"

#include <fmt/core.h>

#include <cstdlib>

namespace cpu_device::detail::ptx {
namespace {

bool is_digit(char c) { return c >= '0' && c <= '9'; }

bool is_in_word(char c) {
  return is_digit(c) || ((c | 32) >= 'a' && (c | 32) <= 'z') || c == '_' || c == '$' || c == '.';
}

std::size_t end_of(std::string_view text, std::string_view closing, std::size_t from) {
  const std::size_t at = text.find(closing, from);
  return at == std::string_view::npos ? text.size() : at + closing.size();
}

// The length of the comment or string that `text` starts with, or 0.
std::size_t opaque_length(std::string_view text) {
  if (text[0] == '"') {
    std::size_t at = 1;
    while (at < text.size() && text[at] != '"') at += text[at] == '\\' ? 2 : 1;
    return std::min(at + 1, text.size());
  }
  if (text[0] != '/' || text.size() < 2) return 0;
  if (text[1] == '/') return end_of(text, "\n", 2);
  return text[1] == '*' ? end_of(text, "*/", 2) : 0;
}

std::size_t token_length(std::string_view text) {
  if (text[0] == '"') return opaque_length(text);
  if (!is_in_word(text[0]) && text[0] != '%') return 1;
  std::size_t length = 1;
  while (length < text.size()) {
    if (is_in_word(text[length])) {
      ++length;
    } else if (text.substr(length, 2) == "::") {  // as in ld.global.L1::no_allocate
      length += 2;
    } else {
      break;
    }
  }
  return length;
}

}  // namespace

std::string_view Tokens::next() {
  while (!rest_.empty()) {
    const std::size_t blank = rest_[0] <= ' ' ? 1 : rest_[0] == '/' ? opaque_length(rest_) : 0;
    if (blank == 0) break;
    rest_.remove_prefix(blank);
  }
  const std::string_view previous = token_;
  token_ = rest_.substr(0, rest_.empty() ? 0 : token_length(rest_));
  rest_.remove_prefix(token_.size());
  return previous;
}

bool Tokens::accept(std::string_view token) {
  if (token_ != token) return false;
  next();
  return true;
}

void Tokens::expect(std::string_view token) {
  if (accept(token)) return;
  throw Unsupported{fmt::format("PTX that has `{}` where `{}` should be", token_, token)};
}

std::uint64_t Tokens::integer() { return read_number(*this).bits; }

void Tokens::skip_line() {
  rest_.remove_prefix(end_of(rest_, "\n", 0));
  next();
}

void Tokens::skip_past(std::string_view token) {
  while (!token_.empty() && token_ != token) next();
  expect(token);
}

std::string_view Tokens::skip_braces() {
  std::size_t at = 0;
  for (int depth = 1; depth > 0 && at < rest_.size();) {
    const char c = rest_[at];
    depth += static_cast<int>(c == '{') - static_cast<int>(c == '}');
    at += c == '/' || c == '"' ? std::max<std::size_t>(opaque_length(rest_.substr(at)), 1) : 1;
  }
  const std::string_view text(token_.data(), at + 1);
  rest_.remove_prefix(at);
  next();
  return text;
}

std::uint64_t Number::as(std::string_view type) const {
  if (type != "f32" && type != "f64") return bits;
  if (kind == (type == "f32" ? Kind::f32 : Kind::f64)) return bits;
  auto value = static_cast<double>(static_cast<std::int64_t>(bits));
  if (kind == Kind::f32) value = __builtin_bit_cast(float, static_cast<std::uint32_t>(bits));
  if (kind == Kind::f64) value = __builtin_bit_cast(double, bits);
  return type == "f64" ? __builtin_bit_cast(std::uint64_t, value)
                       : __builtin_bit_cast(std::uint32_t, static_cast<float>(value));
}

bool starts_number(std::string_view token) {
  return !token.empty() && (is_digit(token[0]) || token == "-");
}

Number read_number(Tokens& tokens) {
  const bool is_negative = tokens.accept("-");
  const std::string text(tokens.next());
  if (text.empty() || !is_digit(text[0])) {
    throw Unsupported{fmt::format("PTX that has `{}` where a number should be", text)};
  }
  const char prefix = text.size() > 2 && text[0] == '0' ? static_cast<char>(text[1] | 32) : ' ';
  Number number;
  if (prefix == 'f' || prefix == 'd') {
    number = {std::strtoull(&text[2], nullptr, 16),
              prefix == 'f' ? Number::Kind::f32 : Number::Kind::f64};
  } else if (text.find('.') != std::string::npos) {
    number = {__builtin_bit_cast(std::uint64_t, std::strtod(text.c_str(), nullptr)),
              Number::Kind::f64};
  } else {
    number.bits = prefix == 'b' ? std::strtoull(&text[2], nullptr, 2)
                                : std::strtoull(text.c_str(), nullptr, 0);
  }
  if (!is_negative) return number;
  const std::uint64_t sign = std::uint64_t{1} << (number.kind == Number::Kind::f32 ? 31 : 63);
  number.bits = number.kind == Number::Kind::integer ? -number.bits : number.bits ^ sign;
  return number;
}

unsigned bytes_of_type(std::string_view type) {
  if (type == "pred" || type == "f16x2" || type == "bf16x2" || type == "tf32") return 4;
  if (type == "bf16") return 2;
  if (type.size() < 2 || std::string_view("bsuf").find(type[0]) == std::string_view::npos) return 0;
  const std::string_view bits = type.substr(1);
  return bits == "8" ? 1 : bits == "16" ? 2 : bits == "32" ? 4 : bits == "64" ? 8 : 0;
}

}  // namespace cpu_device::detail::ptx
