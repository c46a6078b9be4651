#include "repairs.hpp"

#include <fmt/core.h>

#include <cctype>

#include "insertions.hpp"

namespace cpu_device::compiler {
namespace {

std::size_t end_of_name(const std::string& line, std::size_t at) {
  while (at < line.size() && is_in_name(line[at])) ++at;
  return at;
}

// asm("mov.u32 %0, %laneid;"), where clang wants %%laneid.
void escape_registers(std::string& line, std::size_t /*at*/) {
  for (std::size_t i = 0; i + 1 < line.size(); ++i) {
    const bool is_in_string =
        std::count(line.begin(), line.begin() + static_cast<long>(i), '"') % 2 == 1;
    if (line[i] != '%' || !is_in_string) continue;
    if (std::isalpha(static_cast<unsigned char>(line[i + 1])) != 0) line.insert(i, "%");
    ++i;
  }
}

// kernel << <grid, block >> > (), which is how some editors lay out a launch.
void join_launch_brackets(std::string& line, std::size_t /*at*/) {
  for (const std::string pair : {"<<", ">>"}) {
    for (auto at = line.find(pair); at != std::string::npos; at = line.find(pair, at + 2)) {
      const std::size_t third = line.find_first_not_of(" \t", at + 2);
      if (third != std::string::npos && line[third] == pair[0])
        std::swap(line[at + 2], line[third]);
    }
  }
}

// To nvcc, a function has the qualifiers of all of its declarations.
void mark_for_both_sides(std::string& line, std::size_t at) {
  for (int depth = 0; at > 0; --at) {  // back over Class<T>::
    const char c = line[at - 1];
    const bool is_qualifier =
        c == ':' || c == '~' || (at < line.size() && (line[at] == ':' || line[at] == '<'));
    if (c == '>' && (depth > 0 || is_qualifier)) ++depth;
    if (c == '<' && depth > 0)
      --depth;
    else if (depth == 0 && !is_qualifier && !(is_in_name(c) && is_in_name(line[at])))
      break;
  }
  line.insert(at, " __host__ __device__ ");
}

// int counts[n] = {0};
void clear_array(std::string& line, std::size_t at) {
  const std::size_t brace = line.find('{', at);
  const std::size_t end = line.find_first_not_of("{}0.f ", brace);
  if (end == std::string::npos || line[end] != ';') return;
  const std::size_t last = line.rfind(']', brace);
  std::size_t first = line.rfind('[', last);
  while (first != std::string::npos && first > 0 && line[first - 1] == ']')
    first = line.rfind('[', first - 1);
  if (first == std::string::npos) return;
  std::size_t name = first;
  while (name > 0 && is_in_name(line[name - 1])) --name;
  line.replace(
      last + 1, end - last - 1,
      fmt::format("; __builtin_memset({0}, 0, sizeof {0})", line.substr(name, first - name)));
}

// __shared__ Pixel tile[16]; where Pixel has a constructor, which nvcc does not run.
void share_without_constructor(std::string& line, std::size_t at) {
  const std::size_t keyword = line.rfind("__shared__", at);
  const std::size_t end = line.find(';', at);
  if (keyword == std::string::npos || end == std::string::npos) return;
  const std::string name = line.substr(at, end_of_name(line, at) - at);
  const std::string bounds = sys::trim(line.substr(at + name.size(), end - at - name.size()));
  if (!bounds.empty() && (bounds.back() != ']' || sys::contains(bounds, ","))) return;
  const std::size_t type = end_of_name(line, keyword);
  line.replace(keyword, end - keyword,
               fmt::format("__shared__ char {0}_bytes[sizeof({1}{2})] __align__(alignof({1})); "
                           "auto& {0} = reinterpret_cast<{1}(&){2}>({0}_bytes)",
                           name, line.substr(type, at - type), bounds));
  if (bounds.empty()) line = sys::replace_all(line, "(&)>", "&>");
}

// extern __shared__ float tile[256]; is an array of that size, unless that is 0.
void drop_extern(std::string& line, std::size_t at) {
  const std::size_t bounds = line.find('[', at);
  if (bounds != std::string::npos && line.compare(bounds, 3, "[0]") == 0) {
    line[bounds + 1] = ' ';
    return;
  }
  const std::size_t keyword = line.rfind("extern", at);
  if (keyword != std::string::npos) line.replace(keyword, 6, "      ");
}

bool repair_line(const Diagnostic& diagnostic, Copies& copies) {
  const auto& [place, text, advice, severity, notes] = diagnostic;
  if (matches(text, {"invalid % escape in inline assembly*"}))
    return copies.edit(place, escape_registers);
  if (is_system_file(place.file)) return false;  // libcu++ 1 needs the repair above
  if (text == "expected expression") {
    const bool is_in_macro = !notes.empty() &&
                             matches(notes.back().text, {"expanded from macro*"}) &&
                             !is_system_file(notes.back().place.file);
    return copies.edit(place, join_launch_brackets) ||
           (is_in_macro && copies.edit(notes.back().place, join_launch_brackets));
  }
  if (matches(text, {"variable-sized object may not be init*"}))
    return copies.edit(place, clear_array);
  if (matches(text, {"__shared__ variable * cannot be 'extern'"}))
    return copies.edit(place, drop_extern);
  if (matches(text, {"initialization is not supported for __shared__*"}))
    return copies.edit(place, share_without_constructor);
  if (matches(text, {"expected a for, while, or do-while loop to follow '#pragma unroll'"})) {
    return copies.edit({place.file, place.line - 1}, [](std::string& line, std::size_t) {
      if (matches(line, {"*#*pragma*unroll*"})) line.clear();
    });
  }
  const bool differs_in_side =
      matches(text, {"__[hd]* function * cannot overload __[hd]* function *"}) ||
      (matches(text, {"out-of-line definition of * does not match*"}) && !notes.empty() &&
       notes.back().text == "member declaration nearly matches");
  if (!differs_in_side || notes.empty()) return false;
  const Place& earlier = notes.back().place;
  if (is_system_file(earlier.file) || !copies.edit(place, mark_for_both_sides)) return false;
  copies.edit(earlier, mark_for_both_sides);
  return true;
}

}  // namespace

bool repair(const Diagnostics& diagnostics, Copies& copies) {
  bool has_changed = false;
  for (auto each = diagnostics.rbegin(); each != diagnostics.rend(); ++each) {
    if (each->severity == Severity::warning) continue;
    has_changed |= repair_line(*each, copies) ||
                   (!is_system_file(each->place.file) && repair_by_insertion(*each, copies));
  }
  return has_changed || leave_out_unused_functions(diagnostics, copies);
}

}  // namespace cpu_device::compiler
