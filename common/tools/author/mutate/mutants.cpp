#include "mutants.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <regex>
#include <sys/text.hpp>

#include "code.hpp"

namespace mutate {
namespace {

struct Change {
  Span place;
  std::string text;
};
using Changes = std::vector<Change>;

struct Rule {
  const char* pattern;  // its first group is replaced
  const char* text;
};

// A binary operator stands between spaces, which tells it from a pointer, a sign or a template.
constexpr Rule rules[] = {
    // Bounds.
    {R"( (<)\s)", "<="},
    {R"( (<=)\s)", "<"},
    {R"( (>)\s)", ">="},
    {R"( (>=)\s)", ">"},
    {R"(for \([^;]* = (0);)", "1"},
    {R"(( [+-] 1)[,;)\] ])", ""},
    // Operators.
    {R"( (==)\s)", "!="},
    {R"( (!=)\s)", "=="},
    {R"( (&&)\s)", "||"},
    {R"( (\|\|)\s)", "&&"},
    {R"( (\+)\s)", "-"},
    {R"( (-)\s)", "+"},
    {R"( (\*)\s)", "+"},
    {R"( (/)\s)", "*"},
    {R"( (%)\s)", "/"},
    {R"( ([-+*/|]=)\s)", "="},
    {R"( (<<)\s)", ">>"},
    {R"( (>>)\s)", "<<"},
    {R"( (&)\s)", "|"},
    {R"( (\|)\s)", "&"},
    {R"(\bf?(min)f?[(<])", "max"},
    {R"(\bf?(max)f?[(<])", "min"},
};

std::vector<Span> matches(const std::string& code, const char* pattern) {
  std::vector<Span> found;
  const std::regex expression(pattern);
  for (std::sregex_iterator match(code.begin(), code.end(), expression), end; match != end;
       ++match) {
    const auto begin = static_cast<std::size_t>(match->position(1));
    found.push_back({begin, begin + match->length(1)});
  }
  return found;
}

// Lists of arguments, initialisers and launch configurations, where order can matter.
std::vector<Span> ordered_lists(const std::string& code) {
  static const std::regex either_way(R"(f?(min|max)f?|cuC(mul|add)f?|hypotf?|swap)");
  std::vector<Span> lists = matches(code, R"(<<<([^;]*?)>>>)");
  for (const Span name : matches(code, R"((\w*)[({])")) {
    const Span list{name.end + 1, closing(code, name.end)};
    if (list.end == std::string::npos || sys::contains(list.of(code), ";")) continue;
    if (!std::regex_match(name.of(code), either_way)) lists.push_back(list);
  }
  return lists;
}

void swap_neighbours(Changes& changes, const std::string& source, const std::string& code) {
  static const std::regex parameter(R"([\w:<>,*& ]*[\w>][*&]* \w+(\[\w*\])?( = .*)?)");
  const auto declares = [&](Span item) {
    const std::string text = item.of(code);
    return std::regex_match(text, parameter) && !sys::contains(text, " > ");
  };
  for (const Span list : ordered_lists(code)) {
    const std::vector<Span> all = items(code, list);
    if (std::any_of(all.begin(), all.end(), declares)) continue;
    for (std::size_t i = 1; i < all.size(); ++i) {
      const std::string first = all[i - 1].of(source);
      const std::string second = all[i].of(source);
      if (first == second) continue;
      const std::string between = Span{all[i - 1].end, all[i].begin}.of(source);
      changes.push_back(
          {{all[i - 1].begin, all[i].end}, fmt::format("{}{}{}", second, between, first)});
    }
  }
}

// Statements that are one call, and guards that leave or throw.
void drop_statements(Changes& changes, const std::string& code) {
  static const std::regex call(R"([\w:.>\[\]-]+(<[^;]*>)?\([^;]*\);)");
  static const std::regex exit(R"((return|continue|break|throw)\b[^;]*;)");
  for (const Span start : matches(code, R"([;{})]\s+(?=(\w)))")) {
    const std::size_t end = code.find(';', start.begin);
    if (end == std::string::npos || code[start.begin - 1] != ' ') continue;
    const Span statement{start.begin, end + 1};
    const std::string text = statement.of(code);
    const auto is_conditional = [&] {
      const std::size_t last = code.find_last_not_of(" \n", start.begin - 1);
      const std::size_t earlier = code.find_last_of(";{}", last - 1);
      return code[last] == ')' || (code[last] == '{' && earlier != std::string::npos &&
                                   sys::contains(Span{earlier, last}.of(code), " if ("));
    };
    const bool is_whole_call =
        std::regex_match(text, call) &&
        std::count(text.begin(), text.end(), '{') == std::count(text.begin(), text.end(), '}');
    if (is_whole_call || (std::regex_match(text, exit) && is_conditional())) {
      changes.push_back({statement, ";"});
    }
  }
}

std::string name_of(const Change& change, const std::string& source) {
  static const std::regex spaces(R"(\s+)");
  const std::size_t begin = source.rfind('\n', change.place.begin) + 1;
  std::string rest = source.substr(change.place.end);
  rest = rest.substr(0, std::min(rest.find('\n'), rest.find("  //")));
  const std::string marked =
      fmt::format("{}[{} => {}]{}", Span{begin, change.place.begin}.of(source),
                  change.place.of(source), change.text, rest);
  return sys::trim(std::regex_replace(marked, spaces, " "));
}

}  // namespace

std::vector<Mutant> mutants_of(const std::string& source) {
  const std::string code = code_of(source);
  Changes changes;
  for (const Rule& rule : rules) {
    for (const Span place : matches(code, rule.pattern)) {
      changes.push_back({place, rule.text});
    }
  }
  swap_neighbours(changes, source, code);
  drop_statements(changes, code);
  std::stable_sort(changes.begin(), changes.end(),
                   [](const Change& a, const Change& b) { return a.place.begin < b.place.begin; });

  std::vector<Mutant> mutants;
  std::map<std::string, int> seen;
  for (const Change& change : changes) {
    std::string name = name_of(change, source);
    if (const int count = ++seen[name]; count > 1) name += fmt::format(" ({})", count);
    const std::string before = source.substr(0, change.place.begin);
    mutants.push_back({name, before + change.text + source.substr(change.place.end),
                       1 + static_cast<int>(std::count(before.begin(), before.end(), '\n'))});
  }
  return mutants;
}

}  // namespace mutate
