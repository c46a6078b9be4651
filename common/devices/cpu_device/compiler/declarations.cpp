#include "declarations.hpp"

namespace cpu_device::detail {
namespace {

Tokens::Index start_of_declaration(const Tokens& tokens, Tokens::Index i) {
  while (i > 0 && !tokens.is_one_of(i - 1, {";", "{", "}"})) {
    i = tokens[i - 1] == ")" ? tokens.partner(i - 1) : i - 1;
  }
  return i;
}

}  // namespace

bool Declaration::has(const Tokens& tokens, std::string_view word) const {
  for (Index i = begin; i < (names.empty() ? end : names.front()); ++i) {
    if (tokens[i] == word) return true;
  }
  return false;
}

Declaration read_declaration(const Tokens& tokens, Tokens::Index keyword) {
  Declaration declaration;
  declaration.begin = start_of_declaration(tokens, keyword);
  Tokens::Index name = keyword;
  Tokens::Index i = keyword + 1;
  for (bool expects_members = false; i < tokens.size() && tokens[i] != ";"; ++i) {
    if (tokens.is_one_of(i, {"__attribute__", "__launch_bounds__", "alignas", "decltype", "asm"})) {
      i = tokens.partner(i + 1);
    } else if (tokens.spells(i, "(*")) {  // a pointer to an array or a function
      i = tokens.partner(i);
      name = i - 1;
      if (tokens[i + 1] == "(") i = tokens.partner(i + 1);
    } else if (tokens.is_one_of(i, {"(", "operator"})) {
      declaration.is_function = true;
      i = tokens.find_outside_brackets(i, "{;");
      break;
    } else if (tokens[i] == "=" || (tokens[i] == "{" && !expects_members)) {
      i = tokens.find_outside_brackets(i, ",;") - 1;
    } else if (tokens.is_one_of(i, {"[", "<", "{"})) {
      i = tokens.partner(i);
    } else if (tokens[i] == ",") {
      declaration.names.push_back(name);
    } else if (tokens.is_word(i)) {
      expects_members |= tokens.is_one_of(i, {"struct", "union", "class"});
      name = i;
    }
  }
  declaration.names.push_back(name);
  declaration.end = i;
  return declaration;
}

}  // namespace cpu_device::detail
