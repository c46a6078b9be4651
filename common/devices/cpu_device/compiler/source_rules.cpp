#include "source_rules.hpp"

#include <fmt/core.h>

#include <sys/files.hpp>

#include "device_side.hpp"
#include "rewording.hpp"

namespace cpu_device::compiler {
namespace {

constexpr std::string_view memory_qualifiers = "__device__ __constant__ __shared__ __managed__";

Diagnostic member_in_device_memory(const Place& place) {
  return {place, "a member of a class cannot be __device__, __constant__ or __shared__",
          "Declare the variable outside the class. A constexpr number needs no qualifier."};
}

void check_return_type(const Function& kernel, const Tokens& tokens, Diagnostics& found) {
  const std::string qualified = demangled(kernel.name);
  const std::string name = qualified.substr(qualified.rfind(':') + 1);
  const int end = tokens.at({kernel.place.file, kernel.place.line + 1});
  for (int at = tokens.at(kernel.place); (at = tokens.find(at, end, name)) < end; ++at) {
    const int type = tokens[at - 1] == "__global__" ? at - 2 : at - 1;
    if (tokens[type] == "auto" && tokens[at + 1] == "(" &&
        tokens[tokens.closing(at + 1) + 1] == "{") {
      found.push_back({tokens.place(type), "a kernel must return void", "Write void for auto."});
    }
  }
}

// __device__ int Class::member;
void check_definition(const std::string& variable, const Place& place, const Tokens& tokens,
                      Diagnostics& found) {
  const Words parts = sys::split(sys::replace_all(demangled(variable), "::", ":"), ':');
  if (parts.size() < 2) return;
  const std::string& owner = parts[parts.size() - 2];
  const auto follows = [&](std::string_view keywords) {
    for (int at = 0; (at = tokens.find(at, tokens.size(), owner)) < tokens.size(); ++at) {
      if (is_one_of(tokens[at - 1], keywords)) return true;
    }
    return false;
  };
  if (sys::contains(source_line(place), "::" + parts.back()) && follows("struct class") &&
      !follows("namespace")) {
    found.push_back(member_in_device_memory(place));
  }
}

// Only clang can tell what a suspicious declaration declares, and who uses it. So a word of each is
// taken out, which makes clang complain if it is the kind that nvcc refuses.
class Suspects {
 public:
  Suspects(const Module& module, Copies& copies) : module_(module), copies_(copies) {
    for (const std::string& line : module.variables) {
      if (!sys::starts_with(line, "@_ZL") && !sys::starts_with(line, "@_ZZ")) continue;
      const Place place = module.place_of_qualifier(name_at(line, 0));
      ordinary_statics_.emplace(place.file, place.line);
    }
  }

  bool is_empty() const { return static_lines_.empty() && strings_.empty(); }

  // From the end, so that each change leaves the places before it as they are.
  void add_from(const Tokens& tokens) {
    for (int at = tokens.size() - 1; at >= 0; --at) {
      if (tokens[at] == "static") add_static(tokens, at);
      if (tokens[at] == "const" && tokens[at - 1] == "*" && tokens[at + 2] == "=")
        add_string(tokens, at);
    }
  }

  void judge(const Diagnostic& said, Diagnostics& found) const {
    if (matches(said.text, {"'*' attribute only applies to *"}) &&
        static_lines_.count({said.place.file, said.place.line}) > 0) {
      found.push_back(member_in_device_memory(said.place));
    }
    const std::string name = sys::between(said.text, "'", "'");
    if (matches(said.text, {"reference to __host__ variable*"}) && strings_.count(name) > 0) {
      found.push_back(host_variable(said.place, name));
      found.back().advice = "Declare it as constexpr const char*, which kernels can use.";
    }
  }

 private:
  using Lines = std::set<std::pair<std::string, int>>;

  bool take_out(const Tokens& tokens, int at) {
    const std::size_t size = tokens[at].size();
    return copies_.edit(tokens.place(at), [&](std::string& line, std::size_t start) {
      line.replace(start, size, size, ' ');
    });
  }

  // Without `static`, a member is one that a qualifier does not apply to.
  void add_static(const Tokens& tokens, int at) {
    const int start = tokens.start_of_statement(at);
    int end = tokens.find(at, tokens.size(), "( = ; { [");
    while (is_one_of(tokens[end - 1], "__align__ alignas"))
      end = tokens.find(tokens.closing(end), tokens.size(), "( = ; { [");
    const int qualifier = tokens.find(start, end, memory_qualifiers);
    const Place place = tokens.place(qualifier);
    if (qualifier == end || tokens[end] == "(" ||
        ordinary_statics_.count({place.file, place.line}) > 0) {
      return;
    }
    while (--end >= start) {
      if (is_one_of(tokens[end], "static constexpr inline") && take_out(tokens, end))
        static_lines_.emplace(place.file, place.line);
    }
  }

  // const char* const name = "text"; whose text the device has been given.
  void add_string(const Tokens& tokens, int at) {
    const std::string_view literal = tokens[at + 3];
    if (!sys::starts_with(literal, "\"") ||
        tokens.has(tokens.start_of_statement(at), at, "constexpr __device__ __constant__")) {
      return;
    }
    const auto is_escaped = [](char c) { return c == '"' || c == '\\' || c < ' ' || c > '~'; };
    const std::string start(literal.begin(),
                            std::find_if(literal.begin() + 1, literal.end(), is_escaped));
    const auto has_text = [&](const std::string& line) {
      return sys::contains(line, " c" + start);
    };
    if (std::any_of(module_.variables.begin(), module_.variables.end(), has_text) &&
        take_out(tokens, at)) {
      strings_.emplace(tokens[at + 1]);
    }
  }

  const Module& module_;
  Copies& copies_;
  Lines ordinary_statics_;  // of a file or a function
  Lines static_lines_;
  std::set<std::string> strings_;
};

}  // namespace

Diagnostics check_source(const Options& options, const std::string& source, const Words& files,
                         const Module& module, Copies copies) {
  Diagnostics found;
  Suspects suspects(module, copies);
  for (const std::string& file : files) {
    if (is_system_file(file)) continue;
    const Tokens tokens = copies.tokens(file);
    const auto is_here = [&](const Place& place) {
      std::error_code ignored;
      return std::filesystem::equivalent(place.file, file, ignored);
    };
    for (const Function& function : module.functions) {
      if (module.has(function.name, "__global__") && is_here(function.place))
        check_return_type(function, tokens, found);
    }
    for (const std::string& line : module.variables) {
      if (!sys::starts_with(line, "@_ZN")) continue;
      const Place place = module.place_of_qualifier(name_at(line, 0));
      if (is_here(place)) check_definition(name_at(line, 0), place, tokens, found);
    }
    suspects.add_from(tokens);
  }
  if (suspects.is_empty()) return found;
  for (const Diagnostic& said : read_device_side(options, source, copies.options()))
    suspects.judge(said, found);
  return found;
}

}  // namespace cpu_device::compiler
