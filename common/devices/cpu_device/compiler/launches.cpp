// Turns kernel<<<grid, block>>>(arguments) into an ordinary call.
#include "rewrite.hpp"

namespace cpu_device::detail {
namespace {

using Index = Tokens::Index;

[[noreturn]] void reject(const Tokens& tokens, Index at, const std::string& reason) {
  throw SourceError(tokens.place(at) + ": error: " + reason);
}

bool is_name(const Tokens& tokens, Index i) {
  return tokens.is_word(i) && tokens[i] != "return" && tokens[i] != "else" && tokens[i] != "do";
}

// Walks back over what is launched: ns::name<args>, table[i], object.member, (*pointer).
Index start_of_callee(const Tokens& tokens, Index end) {
  for (Index i = end - 1;;) {
    if (tokens[i] == ">" || tokens[i] == "]") {
      i = tokens.partner(i) - 1;
      continue;
    }
    if (tokens[i] == ")") return tokens.partner(i);
    if (!is_name(tokens, i)) reject(tokens, end, "expected a kernel's name before <<<");
    if (tokens[i - 1] == "template") --i;
    if (tokens[i - 1] == ".") {
      i -= 2;
    } else if (tokens.spells(i - 2, "::") || tokens.spells(i - 2, "->")) {
      i -= 3;
      if (tokens[i + 1] == ":" && !is_name(tokens, i) && tokens[i] != ">") return i + 1;
    } else {
      return i;
    }
  }
}

}  // namespace

void rewrite_launch(Tokens& tokens, Index open) {
  const Index callee = start_of_callee(tokens, open);
  Index close = open + 2;
  do {
    close = tokens.find_outside_brackets(close + 1, ">;");
  } while (tokens[close] == ">" && !tokens.spells(close, ">>>("));
  if (tokens[close] != ">" || tokens.partner(close + 3) >= tokens.size()) {
    reject(tokens, open, "a launch is written kernel<<<grid, block>>>(arguments)");
  }
  const std::string name = tokens.text(callee, open);
  tokens.erase(callee, open + 3);
  tokens.replace(callee, "(::cpu_device::detail::configure(");
  tokens.erase(close, close + 3);
  tokens.replace(close, "), " + name);
  tokens.append(tokens.partner(close + 3), ")");
}

}  // namespace cpu_device::detail
