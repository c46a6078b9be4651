#include "ir.hpp"

#include <cxxabi.h>

#include <cctype>
#include <cstdlib>
#include <filesystem>
#include <memory>

namespace cpu_device::compiler {
namespace {

int number_after(std::string_view text, std::string_view label) {
  const std::size_t at = text.find(label);
  return at == std::string::npos ? -1 : std::atoi(text.data() + at + label.size());
}

// The IR writes other bytes than plain ones as \XX.
std::string unescaped(const std::string& text) {
  std::string bytes;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (text[i] != '\\' || text[++i] == '\\') {
      bytes += text[i];
    } else {
      bytes += static_cast<char>(std::stoi(text.substr(i++, 2), nullptr, 16));
    }
  }
  return bytes;
}

}  // namespace

Module::Module(const std::string& text) {
  bool is_in_function = false;
  std::string annotations;
  for (std::string& line : sys::split(text, '\n')) {
    if (line.empty() || line[0] == ';') continue;
    if (is_in_function) {
      is_in_function = line != "}";
      if (is_in_function) functions.back().body.push_back(std::move(line));
    } else if (sys::starts_with(line, "define ")) {
      functions.push_back({name_at(line, line.find('@')), line, {}, {}});
      is_in_function = true;
    } else if (sys::starts_with(line, "@llvm.global.annotations ")) {
      annotations = line;
    } else if (line[0] == '@') {
      variable_index_[name_at(line, 0)] = variables.size();
      variables.push_back(line);
    } else if (line[0] == '!' || starts_with_one_of(line, "declare attributes")) {
      if (line[0] == '!' && std::isdigit(line[1]) != 0) nodes_.push_back(line);
      rest.push_back(line);
    } else {
      types.push_back(line);
    }
  }
  for (Function& function : functions) function.place = place_of(function.header);
  read_annotations(annotations);
}

// Each is { ..., ptr @NAME, ptr @QUALIFIER, ptr @FILE, i32 LINE, ptr null }.
void Module::read_annotations(const std::string& line) {
  if (line.empty()) return;
  const auto text_of = [&](const std::string& name) {
    return unescaped(sys::between(variable(name), " c\"", "\\00\""));
  };
  for (const std::string& entry :
       operands_in(std::string_view(line).substr(line.find("] [") + 3))) {
    const Words names = names_in(entry);
    if (names.size() < 3) continue;
    Qualifiers& qualifiers = qualifiers_[names[0]];
    qualifiers.words.insert(text_of(names[1]));
    qualifiers.place = {text_of(names[2]), number_after(entry.substr(entry.rfind('@')), "i32 ")};
  }
}

std::string Module::text() const {
  std::string text = sys::join(types + variables, "\n") + "\n";
  for (const Function& function : functions)
    text += function.header + "\n" + sys::join(function.body, "\n") + "\n}\n";
  return text + sys::join(rest, "\n") + "\n";
}

std::string_view Module::node(std::string_view text, std::string_view label) const {
  const int number = number_after(text, label);
  return number < 0 ? std::string_view() : nodes_.at(number);
}

Place Module::place_of(std::string_view line) const {
  const std::string_view location = node(line, "!dbg !");
  if (location.empty()) return {};
  const bool is_instruction = sys::contains(location, "!DILocation(");
  const std::string_view file =
      node(is_instruction ? node(location, "scope: !") : location, "file: !");
  return {unescaped(sys::between(file, "filename: \"", "\"")),
          std::max(number_after(location, "line: "), 0),
          std::max(number_after(location, "column: "), 0)};
}

bool Module::has(const std::string& name, const std::string& qualifier) const {
  return has_qualifiers(name) && qualifiers_.at(name).words.count(qualifier) > 0;
}

Place Module::place_of_qualifier(const std::string& name) const {
  return has_qualifiers(name) ? qualifiers_.at(name).place : Place{};
}

std::string Module::variable(const std::string& name) const {
  const auto found = variable_index_.find(name);
  return found == variable_index_.end() ? "" : variables.at(found->second);
}

std::string name_at(std::string_view line, std::size_t at) {
  if (line.substr(at + 1, 1) == "\"") return sys::between(line.substr(at), "\"", "\"");
  return std::string(line.substr(at + 1, line.find_first_of(" ,()]}\"", at) - at - 1));
}

Words names_in(std::string_view line) {
  Words names;
  for (std::size_t at = 0; (at = line.find('@', at)) != std::string::npos; ++at)
    names.push_back(name_at(line, at));
  return names;
}

std::string result_of(std::string_view line) {
  return sys::starts_with(line, "  %") ? std::string(line.substr(2, line.find(" = ") - 2)) : "";
}

std::string_view operation_of(std::string_view line) {
  if (sys::starts_with(line, "  %")) return line.substr(line.find(" = ") + 3);
  return sys::starts_with(line, "  ") ? line.substr(2) : std::string_view();
}

Words operands_in(std::string_view text) {
  Words operands;
  std::size_t start = 0;
  std::size_t at = 0;
  for (int depth = 0; at < text.size(); ++at) {
    const char c = text[at];
    if (c == '"') at = std::min(text.find('"', at + 1), text.size() - 1);
    if (c == '(' || c == '[' || c == '{' || c == '<') ++depth;
    if ((c == ')' || c == ']' || c == '}' || c == '>') && --depth < 0) break;
    if (c != ',' || depth > 0) continue;
    operands.push_back(sys::trim(text.substr(start, at - start)));
    start = at + 1;
  }
  operands.push_back(sys::trim(text.substr(start, at - start)));
  return operands;
}

std::string location_of(std::string_view line) {
  const std::size_t at = line.rfind(", !dbg !");
  if (at == std::string::npos) return "";
  return std::string(line.substr(at, line.find(',', at + 1) - at));
}

std::string signature(const std::string& name) {
  if (!sys::starts_with(name, "_Z")) return name;
  const std::unique_ptr<char, void (*)(void*)> full(
      abi::__cxa_demangle(name.c_str(), nullptr, nullptr, nullptr), std::free);
  return full ? sys::replace_all(full.get(), "(anonymous namespace)::", "") : name;
}

std::string demangled(const std::string& name) {
  const std::string text = signature(name);
  std::string plain;
  int depth = 0;
  for (const char c : text) {
    if (c == '(' || c == '<') ++depth;
    if (depth == 0) plain += c;
    if (c == ')' || c == '>') --depth;
  }
  if (sys::contains(plain, "operator")) return text.substr(0, text.rfind('('));
  plain = sys::replace_all(plain, " const", "");
  return plain.substr(plain.rfind(' ') + 1);  // after a template's return type
}

}  // namespace cpu_device::compiler
