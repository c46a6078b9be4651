#include "diagnostics.hpp"

#include <fmt/core.h>

#include <cpu_device/checks.hpp>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <set>
#include <sys/stack.hpp>

namespace cpu_device::compiler {
namespace {

constexpr std::size_t advice_columns = 96;

// FILE:LINE:COLUMN, where a tool may leave out the last or all of them.
Place parse_place(std::string text) {
  std::vector<int> numbers;
  for (std::size_t colon = 0; (colon = text.rfind(':')) != std::string::npos; text.resize(colon)) {
    if (text.find_first_not_of("0123456789", colon + 1) != std::string::npos) break;
    numbers.insert(numbers.begin(), std::atoi(&text[colon + 1]));
  }
  if (numbers.empty()) return {};
  return {text, numbers[0], numbers.size() > 1 ? numbers[1] : 0};
}

std::string spell(const Place& place) {
  if (place.file.empty()) return "cpu-nvcc";
  if (place.line == 0) return place.file;
  return fmt::format(place.column > 0 ? "{}:{}:{}" : "{}:{}", place.file, place.line, place.column);
}

std::string quotation(const Place& place) {
  const std::string line = source_line(place);
  if (line.empty()) return "";
  std::string text = fmt::format("{:5} | {}\n", place.line, line);
  if (place.column == 0) return text;
  text += "      | ";
  for (const char c : line.substr(0, place.column - 1)) {
    const bool continues_a_character = (c & 0xc0) == 0x80;
    if (!continues_a_character) text += c == '\t' ? c : ' ';
  }
  return text + "^\n";
}

bool is_in(const Diagnostics& list, const Diagnostic& wanted) {
  return std::any_of(list.begin(), list.end(), [&](const Diagnostic& other) {
    return spell(other.place) == spell(wanted.place) && other.severity == wanted.severity;
  });
}

}  // namespace

bool Place::is_users() const {
  return !file.empty() && file[0] != '<' && !is_system_file(file) &&
         sys::is_user_file(std::filesystem::absolute(file).lexically_normal());
}

bool is_system_file(const std::string& file) {
  return matches(
      file, {"/usr/include/*", "/usr/local/include/*", "*/include/c++/*", "*/include/cccl/*",
             "*/include/thrust/*", "*/include/cub/*", "*/include/cuda/std/*", "*/include/cuda/__*",
             "*/lib/clang/*", "*/sysroot/usr/include/*", "*/cpu_device/include/*", "<*"});
}

std::string source_line(const Place& place) {
  std::ifstream file(place.file);
  std::string line;
  for (int i = 0; i < place.line; ++i) {
    if (!std::getline(file, line)) return "";
  }
  return line.substr(0, line.find('\r'));
}

Diagnostic unsupported(const Place& place, const std::string& feature) {
  return {place, fmt::format("the CPU device does not support {}; that needs a GPU", feature), "",
          Severity::unsupported};
}

Diagnostics parse_diagnostics(const std::string& output) {
  Diagnostics diagnostics;
  std::vector<Note> includes;  // those that lead to the next message, innermost first
  for (const std::string& line : sys::split(output, '\n')) {
    if (sys::starts_with(line, "In file included from ")) {
      includes.insert(includes.begin(), {parse_place(sys::between(line + "\n", "from ", ":\n")),
                                         "in the header that is included here"});
      continue;
    }
    const std::string text = ": " + line;
    std::size_t at = std::string::npos;
    std::string_view label;
    for (const std::string_view each :
         {": fatal error: ", ": error: ", ": warning: ", ": note: "}) {
      if (text.find(each) < at) at = text.find(label = each);
    }
    if (at == std::string::npos) continue;
    const Place place = at == 0 ? Place{} : parse_place(text.substr(2, at - 2));
    const std::string message = text.substr(at + label.size());
    if (label != ": note: ") {
      diagnostics.push_back(
          {place, message, "", label == ": warning: " ? Severity::warning : Severity::error});
      if (is_system_file(place.file)) diagnostics.back().notes = includes;
    } else if (!diagnostics.empty()) {
      std::vector<Note>& notes = diagnostics.back().notes;
      const auto is_include = [](const Note& note) { return matches(note.text, {"in the head*"}); };
      notes.insert(std::find_if(notes.begin(), notes.end(), is_include), {place, message});
    }
    includes.clear();
  }
  return diagnostics;
}

Diagnostics merge_sides(const Diagnostics& device, const Diagnostics& host) {
  // What one side does not use, the other may.
  const auto is_one_sided = [](const Diagnostic& diagnostic, const Diagnostics& other) {
    return matches(diagnostic.text, {"*[[]-Wunused*", "*[[]-Wunneeded*"}) &&
           !is_in(other, diagnostic);
  };
  Diagnostics merged;
  for (const Diagnostic& diagnostic : device) {
    if (!is_one_sided(diagnostic, host)) merged.push_back(diagnostic);
  }
  for (const Diagnostic& diagnostic : host) {
    if (is_one_sided(diagnostic, device) || is_in(device, diagnostic)) continue;
    const auto is_later = [&](const Diagnostic& other) {
      return other.place.file == diagnostic.place.file && other.place.line > diagnostic.place.line;
    };
    merged.insert(std::find_if(merged.begin(), merged.end(), is_later), diagnostic);
  }
  return merged;
}

bool has_errors(const Diagnostics& diagnostics) {
  return std::any_of(diagnostics.begin(), diagnostics.end(),
                     [](const Diagnostic& each) { return each.severity != Severity::warning; });
}

void report(const Diagnostics& diagnostics, bool warnings_are_errors) {
  int status = 0;
  std::set<std::string> seen;
  for (const auto& [place, text, advice, severity, notes] : diagnostics) {
    // A line's second error mostly follows from its first.
    const bool is_one_of_a_kind = severity != Severity::error || place.line == 0;
    const std::string key = fmt::format("{}:{}:", place.file, place.line);
    if (!seen.insert(is_one_of_a_kind ? key + text : key).second) continue;
    const bool is_error = severity != Severity::warning ||
                          (warnings_are_errors && !sys::contains(text, "[-Wdeprecated-decl"));
    if (is_error) status = std::max(status, 1);
    if (severity == Severity::unsupported) status = unsupported_exit_status;
    std::string message = fmt::format("{}: {}: {}\n{}", spell(place),
                                      is_error ? "error" : "warning", text, quotation(place));
    if (!advice.empty()) {
      for (const std::string& line : sys::wrap(advice, advice_columns))
        message += "  " + line + "\n";
    }
    for (const Note& note : notes)
      message += fmt::format("{}: note: {}\n", spell(note.place), note.text);
    fmt::print(stderr, "{}", message);
  }
  if (status != 0) throw Failure{status};
}

}  // namespace cpu_device::compiler
