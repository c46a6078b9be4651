#include "member_loads.hpp"

#include <fmt/core.h>

#include <utility>

namespace cpu_device::compiler {
namespace {

struct MemberLoad {
  std::size_t index;   // in the function's body
  std::string vector;  // the pointer to it
  int member;
};

// Empty unless the struct is a vector of four that one access can load.
std::string element_type_of(const std::string& name) {
  if (is_one_of(name, "char4 uchar4")) return "i8";
  if (is_one_of(name, "short4 ushort4")) return "i16";
  if (is_one_of(name, "int4 uint4")) return "i32";
  return name == "float4" ? "float" : "";
}

// `freeze` keeps the back end from taking the access apart again.
Words whole_load(const std::string& line, const MemberLoad& load, const std::string& element) {
  const int bytes = element == "i8" ? 4 : element == "i16" ? 8 : 16;
  return sys::split(
      fmt::format("  %vector.read.{0} = load {1}, ptr {2}, align {3}{4}\n"
                  "  %vector.whole.{0} = freeze {1} %vector.read.{0}{4}\n"
                  "  %vector.{0} = bitcast {1} %vector.whole.{0} to <4 x {5}>{4}\n"
                  "  {6} = extractelement <4 x {5}> %vector.{0}, i32 {7}{4}",
                  load.index, bytes == 16 ? "<4 x i32>" : fmt::format("i{}", 8 * bytes),
                  load.vector, bytes, location_of(line), element, result_of(line), load.member),
      '\n');
}

}  // namespace

//   %y = getelementptr inbounds %struct.uchar4, ptr %arrayidx, i32 0, i32 1
//   %7 = load i8, ptr %y, align 1
void widen_member_loads(Function& function) {
  const Words& lines = function.body;
  std::set<std::string> locals;
  std::map<std::size_t, Words> replacements;
  // By the type of their elements, since the last store or branch.
  std::map<std::string, std::vector<MemberLoad>> loads;
  const auto widen = [&] {
    for (const auto& [element, alike] : std::exchange(loads, {})) {
      std::set<int> members;
      for (const MemberLoad& load : alike) members.insert(load.member);
      if (members.size() < 2) continue;
      for (const MemberLoad& load : alike)
        replacements[load.index] = whole_load(lines[load.index], load, element);
    }
  };
  for (std::size_t i = 0; i + 1 < lines.size(); ++i) {
    const std::string operation(operation_of(lines[i]));
    if (sys::starts_with(operation, "alloca ")) locals.insert("ptr " + result_of(lines[i]));
    if (sys::starts_with(operation, "br ") ||
        (sys::starts_with(operation, "store ") && locals.count(operands_in(operation).at(1)) == 0))
      widen();
    if (!sys::starts_with(operation, "getelementptr ")) continue;
    const std::string element = element_type_of(sys::between(operation, " %struct.", ","));
    const Words operands = operands_in(operation);
    if (element.empty() || operands.size() < 4 || operands[2] != "i32 0" ||
        !sys::starts_with(operands[3], "i32 ") || !sys::starts_with(operands[1], "ptr %") ||
        locals.count(operands[1]) > 0 ||
        !sys::starts_with(operation_of(lines[i + 1]),
                          fmt::format("load {}, ptr {},", element, result_of(lines[i]))))
      continue;
    loads[element].push_back({i + 1, operands[1].substr(4), std::stoi(operands[3].substr(4))});
  }
  widen();

  Words body;
  for (std::size_t i = 0; i < lines.size(); ++i)
    body += replacements.count(i) > 0 ? replacements[i] : Words{lines[i]};
  function.body = std::move(body);
}

}  // namespace cpu_device::compiler
