#include "tool_output.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <sys/text.hpp>

#include "basics.hpp"

namespace runner {
namespace {

constexpr std::size_t most_lines_of_one_error = 20;
constexpr std::size_t most_lines_of_several_errors = 9;
constexpr std::size_t longest_line = 400;

// "FILE: In function 'f':" and its like name the place of whatever is reported next.
bool is_context_line(const std::string& line) {
  return sys::contains(line, ": In ") || sys::contains(line, ": At ") ||
         sys::contains(line, "  required from ") || sys::starts_with(line, "In file included") ||
         sys::starts_with(sys::trim(line), "from ");
}

// Each with the lines that lead up to it and those that follow.
std::vector<Words> errors_in(const std::string& output) {
  std::vector<Words> errors;
  Words lead;
  bool in_error = false;
  for (const std::string& line : sys::split(output, '\n')) {
    const bool is_quote = sys::starts_with(line, " ");
    if (is_context_line(line)) {
      // The function's name adds nothing to a line number.
      if (!sys::contains(line, "In lambda") && !sys::contains(line, "In function")) {
        lead.push_back(line);
      }
    } else if (!is_quote && sys::contains(line, ": warning")) {
      in_error = false;
      lead.clear();
    } else if (!is_quote && (sys::contains(line, ": error") || sys::contains(line, " error: "))) {
      in_error = true;
      errors.push_back(lead + Words{line});
      lead.clear();
    } else if (in_error && !line.empty()) {
      errors.back().push_back(line);
    }
  }
  return errors;
}

}  // namespace

std::string first_lines(const std::string& text, std::size_t count) {
  Words lines;
  std::size_t at = 0;
  const auto take_line = [&] {
    const std::size_t end = std::min(text.find('\n', at), text.size());
    lines.push_back(text.substr(at, end - at));
    at = end + 1;
  };
  while (at < text.size() && lines.size() < count) take_line();
  if (at < text.size()) {
    const auto rest = 1 + std::count(text.begin() + static_cast<long>(at), text.end() - 1, '\n');
    rest == 1 ? take_line() : lines.push_back(fmt::format("({} more lines)", rest));
  }
  for (std::string& line : lines) {
    if (line.size() > longest_line) line.replace(longest_line, std::string::npos, "...");
  }
  return sys::join(lines, "\n");
}

std::string explain_compile_error(const std::string& output) {
  const std::string heading = "It does not compile.\n";
  std::vector<Words> errors = errors_in(output);
  // What the CPU device lacks comes first, because no other correction would make the file compile.
  std::stable_partition(errors.begin(), errors.end(), [](const Words& error) {
    return sys::contains(sys::join(error, "\n"), "needs a GPU");
  });
  if (errors.empty()) return heading + first_lines(output, most_lines_of_one_error);
  Words lines = errors[0];
  std::size_t shown = 1;
  while (shown < errors.size() &&
         lines.size() + errors[shown].size() <= most_lines_of_several_errors) {
    lines = lines + errors[shown++];
  }
  lines = {first_lines(sys::join(lines, "\n"), most_lines_of_one_error)};
  if (const std::size_t rest = errors.size() - shown; rest > 0) {
    lines.push_back(
        fmt::format("({} more error{}; mend the first one first)", rest, rest > 1 ? "s" : ""));
  }
  return heading + sys::join(lines, "\n");
}

std::string explain_link_error(const std::string& output) {
  std::set<std::string> names;
  for (const std::string& line : sys::split(output, '\n')) {
    const std::string name = sys::between(line, "undefined reference to `", "'");
    if (!name.empty()) names.insert(name);
  }
  if (names.empty()) return "It does not link.\n" + first_lines(output, most_lines_of_one_error);
  return fmt::format(
      "It does not link. It calls these functions, which are neither defined in it nor in a "
      "library that this exercise links:\n  {}",
      sys::join({names.begin(), names.end()}, "\n  "));
}

std::string without_error_counts(const std::string& output) {
  std::string kept;
  for (const std::string& line : sys::split(output, '\n')) {
    const Words words = sys::split(line, ' ');
    const bool is_count =
        words.size() >= 3 && words.back() == "generated." &&
        line.find_first_not_of("0123456789") == words[0].size() &&
        (sys::starts_with(words[1], "error") || sys::starts_with(words[1], "warning"));
    if (!is_count) kept += line + "\n";
  }
  return kept;
}

}  // namespace runner
