#include "vector_lanes.hpp"

#include <optional>

#include "compiler/unset_values.hpp"

namespace ocl_checker {
namespace {

using namespace cpu_device::compiler;

constexpr int widest_access_bytes = 16;

// For `TYPE VALUE`, where the value has no space in it.
std::string last_word(const std::string& operand) { return operand.substr(operand.rfind(' ') + 1); }

bool is_constant_lane(const std::string& operand) { return matches(operand, {"i[36][24] [0-9]*"}); }

//   %old = load <4 x i8>, ptr addrspace(1) %pixel, align 4
struct VectorLoad {
  std::string result;
  VectorType type;
  std::string pointer;  // with its type
  std::string location;
  int alignment;

  // The whole vector must still be aligned. The result has to stay defined, because the IR's values
  // are numbered without gaps.
  void replace_by_check(bool is_write, Words& body) const {
    const std::string generic = fmt::format("%lane.whole.{}", body.size());
    body.push_back(fmt::format("  {} = addrspacecast {} to ptr", generic, pointer));
    body.push_back(
        fmt::format(R"(  call void asm sideeffect "check.aligned $0, {}, {:d};", "l"(ptr {}){})",
                    std::min(alignment, widest_access_bytes), is_write, generic, location));
    body.push_back(fmt::format("  {} = freeze {} zeroinitializer", result, type.name()));
  }

  // Defines %NAME, and returns it as an operand.
  std::string address_of_lane(const std::string& index, const std::string& name,
                              Words& body) const {
    body.push_back(fmt::format("  %{} = getelementptr {}, {}, {}{}", name, type.lane, pointer,
                               index, location));
    return fmt::format("{} %{}", pointer.substr(0, pointer.find(')') + 1), name);
  }
};

std::optional<VectorLoad> vector_load_in(const std::string& line) {
  if (!matches(line, {"  %* = load <* x *>, ptr *"})) return std::nullopt;
  const Words operands = operands_in(operation_of(line).substr(5));
  return VectorLoad{result_of(line), VectorType(operands[0]), operands.at(1), location_of(line),
                    std::stoi(last_word(operands.at(2)))};
}

// The lanes in which the result of `line` differs from what was loaded, as operands. None if it is
// not what clang writes for an assignment to some lanes.
//   %new = insertelement <4 x i8> %old, i8 %x, i64 0
//   %new = shufflevector <4 x i8> %old, <4 x i8> %yz, <4 x i32> <i32 0, i32 4, i32 5, i32 3>
Words assigned_lanes(const VectorLoad& load, const std::string& line) {
  const Words operands = operands_in(operation_of(line));
  if (operands.size() < 3) return {};
  const bool takes_old = last_word(operands[0]) == load.result;
  if (sys::starts_with(operands[0], "insertelement ") && takes_old) return {operands[2]};
  if (!sys::starts_with(operands[0], "shufflevector ")) return {};
  const Words mask = sys::split(sys::between(operands[2], "> <", ">"), ',');
  Words lanes;
  for (int i = 0; i < static_cast<int>(mask.size()); ++i) {
    const int from = std::atoi(last_word(mask[i]).c_str());
    if (takes_old && from < load.type.lanes && from != i) return {};
    if (!takes_old || from != i) lanes.push_back(fmt::format("i32 {}", i));
  }
  return lanes;
}

struct Assignment {
  Words lanes;             // none if the load at hand does not begin one
  std::size_t change = 0;  // the line that makes the new vector, which the next one stores
};

Assignment assignment_after(const VectorLoad& load, const Words& body, std::size_t at) {
  // A shufflevector may first widen the new lanes.
  const bool widens = matches(body.at(at + 1), {"* = shufflevector *"}) &&
                      !sys::contains(body[at + 1], load.result + ",") &&
                      matches(body.at(at + 2), {"* = shufflevector *"});
  const std::size_t change = at + (widens ? 2 : 1);
  const Words lanes = assigned_lanes(load, body[change]);
  const std::string store =
      fmt::format("  store {} {}, {},", load.type.name(), result_of(body[change]), load.pointer);
  if (lanes.empty() || !sys::starts_with(body.at(change + 1), store)) return {};
  return {lanes, change};
}

// Each of the next two returns how many lines from the load on it has replaced.

std::size_t store_lanes(const VectorLoad& load, const Words& old, std::size_t at, Words& body) {
  const auto [lanes, change] = assignment_after(load, old, at);
  if (lanes.empty()) return 0;
  load.replace_by_check(true, body);
  body.insert(body.end(), &old[at + 1], &old[change + 1]);
  for (const std::string& index : lanes) {
    const std::string name = fmt::format("lane.{}", body.size());
    const std::string address = load.address_of_lane(index, name + ".at", body);
    body.push_back(fmt::format("  %{} = extractelement {} {}, {}", name, load.type.name(),
                               result_of(old[change]), index));
    body.push_back(
        fmt::format("  store {} %{}, {}{}", load.type.lane, name, address, load.location));
  }
  return change + 2 - at;
}

//   %x = extractelement <4 x i8> %old, i64 0
std::size_t load_lane(const VectorLoad& load, const std::string& next, Words& body) {
  const Words operands = operands_in(operation_of(next));
  if (operands[0] != fmt::format("extractelement {} {}", load.type.name(), load.result) ||
      !is_constant_lane(operands.at(1))) {
    return 0;
  }
  load.replace_by_check(false, body);
  const std::string address =
      load.address_of_lane(operands[1], fmt::format("lane.{}.at", body.size()), body);
  body.push_back(
      fmt::format("  {} = load {}, {}{}", result_of(next), load.type.lane, address, load.location));
  return 2;
}

// The lanes that a variable's unset value matters in. If the source assigns only some of them one
// by one, it may pass the others on for good reasons, as to an image with one channel.
std::set<int> lanes_to_mark(const Words& body, const std::string& variable,
                            const VectorType& type) {
  std::set<int> lanes;
  for (std::size_t at = 0; at < body.size(); ++at) {
    if (!sys::contains(body[at], " " + variable + ",") &&
        !sys::contains(body[at], " " + variable + ")"))
      continue;
    const std::optional<VectorLoad> load = vector_load_in(body[at]);
    if (!load && !sys::starts_with(body[at], "  store <")) return {};  // its address is taken
    for (const std::string& lane : load ? assignment_after(*load, body, at).lanes : Words{}) {
      if (!is_constant_lane(lane)) return {};
      lanes.insert(std::stoi(last_word(lane)));
    }
  }
  const bool is_only_whole = lanes.empty();
  for (int lane = 0; is_only_whole && lane < type.lanes; ++lane) lanes.insert(lane);
  return lanes;
}

}  // namespace

void access_lanes_alone(Module& module) {
  for (Function& function : module.functions) {
    const Words& old = function.body;
    Words body;
    for (std::size_t at = 0, replaced = 0; at < old.size();
         at += std::max<std::size_t>(replaced, 1)) {
      std::optional<VectorLoad> load = vector_load_in(old[at]);
      if (load && !matches(load->pointer, {"ptr addrspace([13]) *"})) load.reset();
      replaced = load ? store_lanes(*load, old, at, body) : 0;
      if (load && replaced == 0) replaced = load_lane(*load, old.at(at + 1), body);
      if (replaced == 0) body.push_back(old[at]);
    }
    function.body = std::move(body);
  }
}

void mark_unset_vectors(Module& module) {
  for (Function& function : module.functions) {
    std::set<std::string> names;
    Words body;
    for (const std::string& line : function.body) {
      body.push_back(line);
      if (!sys::starts_with(operation_of(line), "alloca ")) continue;
      const std::string variable = result_of(line);
      const std::string what = name_in_source(variable, names);
      names.insert(variable);
      if (!sys::contains(line, "alloca <") || sys::contains(variable, ".")) continue;
      const VectorType type(line.substr(line.find('<')));
      for (const int lane : lanes_to_mark(function.body, variable, type)) {
        const std::string pointer = fmt::format("%lane.of.variable.{}", body.size());
        body.push_back(fmt::format("  {} = getelementptr {}, ptr {}, i32 {}", pointer, type.lane,
                                   variable, lane));
        store_unset(type.lane, pointer, "variable", what, body);
      }
    }
    function.body = std::move(body);
  }
}

}  // namespace ocl_checker
