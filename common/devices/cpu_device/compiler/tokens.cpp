#include "tokens.hpp"

#include <algorithm>
#include <cctype>
#include <cstdlib>
#include <sys/text.hpp>

namespace cpu_device::detail {
namespace {

bool is_digit(char c) { return c >= '0' && c <= '9'; }

bool is_word_character(char c) {
  const auto byte = static_cast<unsigned char>(c);
  return std::isalnum(byte) != 0 || c == '_' || c == '$' || byte >= 0x80;
}

std::size_t end_of_quoted(std::string_view source, std::size_t at) {
  const char quote = source[at];
  for (++at; at < source.size() && source[at] != quote && source[at] != '\n'; ++at) {
    if (source[at] == '\\') ++at;
  }
  return at + 1;
}

std::size_t end_of_raw_string(std::string_view source, std::size_t quote) {
  const std::size_t open = std::min(source.find('(', quote), source.size());
  const std::string closer = ")" + std::string(source.substr(quote + 1, open - quote - 1)) + "\"";
  return std::min(source.find(closer, open), source.size()) + closer.size();
}

std::size_t end_of_token(std::string_view source, std::size_t start) {
  if (source[start] == '"' || source[start] == '\'') return end_of_quoted(source, start);
  if (!is_word_character(source[start])) return start + 1;
  const bool is_number = is_digit(source[start]);  // may hold separators, as in 1'000
  std::size_t end = start;
  while (end < source.size() &&
         (is_word_character(source[end]) || (is_number && source[end] == '\''))) {
    ++end;
  }
  const bool opens_raw_string =
      end < source.size() && source[end] == '"' && source[end - 1] == 'R' && end - start <= 3;
  return opens_raw_string ? end_of_raw_string(source, end) : end;
}

// A line marker is # LINE "FILE" FLAGS, and flag 3 means a system header.
bool marks_users_code(std::string_view marker) {
  return !sys::contains(marker.substr(marker.rfind('"') + 1), "3") &&
         !sys::contains(marker, "cpu_device/include/");
}

}  // namespace

Tokens::Tokens(std::string_view source) : source_(source) {
  bool in_users_code = true;
  for (std::size_t at = 0; at < source.size();) {
    if (std::isspace(static_cast<unsigned char>(source[at])) != 0) {
      ++at;
    } else if (source[at] == '#') {  // a line marker or a pragma
      const std::string_view line = source.substr(at, source.find('\n', at) - at);
      if (sys::starts_with(line, "# ")) in_users_code = marks_users_code(line);
      at += line.size();
    } else {
      tokens_.push_back(source.substr(at, end_of_token(source, at) - at));
      is_users_.push_back(in_users_code);
      at += tokens_.back().size();
    }
  }
}

bool Tokens::is_word(Index i) const {
  const std::string_view token = (*this)[i];
  return !token.empty() && is_word_character(token[0]) && !is_digit(token[0]);
}

bool Tokens::is_one_of(Index i, std::initializer_list<std::string_view> choices) const {
  return std::find(choices.begin(), choices.end(), (*this)[i]) != choices.end();
}

Tokens::Index Tokens::find_outside_brackets(Index i, std::string_view stops) const {
  for (; i < size(); ++i) {
    if (tokens_[i].size() == 1 && stops.find(tokens_[i]) != std::string_view::npos) break;
    if (is_one_of(i, {"(", "[", "{"})) i = partner(i);
  }
  return i;
}

bool Tokens::spells(Index i, std::string_view punctuation) const {
  for (const char& c : punctuation) {
    if ((*this)[i++] != std::string_view(&c, 1)) return false;
  }
  return true;
}

Tokens::Index Tokens::partner(Index i) const {
  constexpr std::string_view brackets = "()[]{}<>";
  const std::string_view from = (*this)[i];
  const std::size_t kind = brackets.find(from);
  if (from.empty() || kind == std::string_view::npos) return size();
  const std::string_view to = brackets.substr(kind ^ 1, 1);
  const int step = kind % 2 == 0 ? 1 : -1;
  const std::string_view nested = step > 0 ? "(" : ")";
  for (int depth = 0; i >= 0 && i < size(); i += step) {
    if (tokens_[i] == from) {
      ++depth;
    } else if (tokens_[i] == to) {
      if (--depth == 0) break;
    } else if (tokens_[i] == nested) {
      i = partner(i);  // a '>' inside parentheses is a comparison
    }
  }
  return i;
}

std::string Tokens::text(Index first, Index last) const {
  std::string joined;
  for (Index i = first; i < last; ++i) {
    if (i > first && tokens_[i - 1].end() != tokens_[i].begin()) joined += ' ';
    joined += tokens_[i];
  }
  return joined;
}

std::string Tokens::place(Index i) const {
  const std::string_view before = source_.substr(0, tokens_[i].data() - source_.data());
  const std::size_t marker = before.rfind("\n# ");
  if (marker == std::string_view::npos) return "?";
  const std::string_view rest = before.substr(marker + 3);
  const std::size_t name = rest.find('"') + 1;
  const long line =
      std::strtol(rest.data(), nullptr, 10) + std::count(rest.begin(), rest.end(), '\n') - 1;
  return std::string(rest.substr(name, rest.find('"', name) - name)) + ":" + std::to_string(line);
}

void Tokens::erase(Index first, Index last) {
  for (Index i = first; i < last; ++i) replace(i, std::string(tokens_[i].size(), ' '));
}

void Tokens::append(Index i, const std::string& text) {
  edits_.try_emplace(i, tokens_[i]).first->second += text;
}

std::string Tokens::edited_source() const {
  std::string result;
  const char* copied = source_.data();
  for (const auto& [i, text] : edits_) {
    result.append(copied, tokens_[i].data()).append(text);
    copied = tokens_[i].data() + tokens_[i].size();
  }
  return result.append(copied, source_.data() + source_.size());
}

}  // namespace cpu_device::detail
