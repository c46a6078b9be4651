#include "pointer_checks.hpp"

#include <fmt/core.h>

namespace cpu_device::compiler {
namespace {

// Where a pointer comes from. It has no entry until something is known.
struct Origin {
  std::string array;  // empty if it is any other place, or more than one
  bool has_decayed = false;

  bool operator==(const Origin& other) const {
    return array == other.array && has_decayed == other.has_decayed;
  }
};

// The %name that an operand such as `ptr align 4 %p` ends with.
std::string value_in(const std::string& operand) { return operand.substr(operand.rfind(' ') + 1); }

// At -O0 a pointer variable is a slot on the stack, with stores and loads.
class Origins {
 public:
  explicit Origins(const Words& body) {
    for (const std::string& line : body) note_allocation(line);
    if (array_types_.empty()) return;
    for (const std::string& line : body) forget_slots_that_escape(line);
    do {
      has_changed_ = false;
      for (const std::string& line : body) follow(line);
    } while (has_changed_);
  }

  // Empty unless `pointer` is a decayed array's.
  std::string array_behind(const std::string& pointer) const {
    const auto found = known_.find(pointer);
    return found != known_.end() && found->second.has_decayed ? found->second.array : "";
  }

  const std::string& type_of(const std::string& array) const { return array_types_.at(array); }

 private:
  void note_allocation(const std::string& line) {
    const std::string_view operation = operation_of(line);
    if (sys::starts_with(operation, "alloca ptr,")) slots_.insert(result_of(line));
    if (!sys::starts_with(operation, "alloca [")) return;
    array_types_[result_of(line)] = operands_in(operation.substr(7))[0];
    known_[result_of(line)] = {result_of(line)};
  }

  void forget_slots_that_escape(const std::string& line) {
    std::string uses(operation_of(line));
    if (starts_with_one_of(uses, "load alloca")) return;
    if (sys::starts_with(uses, "store ")) uses = operands_in(uses)[0];
    for (std::size_t at = 0; (at = uses.find('%', at)) != std::string::npos; ++at) {
      const bool is_quoted = uses[at + 1] == '"';
      const std::size_t end =
          is_quoted ? uses.find('"', at + 2) + 1 : uses.find_first_of(" ,)", at);
      slots_.erase(uses.substr(at, end - at));
    }
  }

  void follow(const std::string& line) {
    const std::string_view operation = operation_of(line);
    const std::string result = result_of(line);
    if (sys::starts_with(operation, "getelementptr ")) {
      flow(value_in(operands_in(operation).at(1)), result,
           sys::starts_with(result, "%users.decay"));
    } else if (sys::starts_with(operation, "load ptr,")) {
      const std::string slot = value_in(operands_in(operation).at(1));
      if (slots_.count(slot) == 0) join(result, {});
      if (slots_.count(slot) > 0 && contents_.count(slot) > 0) join(result, contents_[slot]);
      followed_.insert(result);
    } else if (sys::starts_with(operation, "store ")) {
      const Words operands = operands_in(operation);
      const std::string slot = value_in(operands.at(1));
      const std::string value = value_in(operands[0]);
      if (slots_.count(slot) > 0 && !is_pending(value)) join(contents_, slot, known_[value]);
    }
  }

  // Its origin will be known once a store further down has been seen.
  bool is_pending(const std::string& value) const {
    return followed_.count(value) > 0 && known_.count(value) == 0;
  }

  void flow(const std::string& from, const std::string& to, bool decays) {
    followed_.insert(to);
    if (is_pending(from)) return;
    join(to, {known_[from].array, known_[from].has_decayed || decays});
  }

  void join(const std::string& value, const Origin& origin) { join(known_, value, origin); }

  void join(std::map<std::string, Origin>& table, const std::string& name, const Origin& origin) {
    const auto [entry, is_new] = table.emplace(name, origin);
    const Origin joined = {entry->second.array == origin.array ? origin.array : "",
                           entry->second.has_decayed || origin.has_decayed};
    has_changed_ |= is_new || !(joined == entry->second);
    entry->second = joined;
  }

  std::map<std::string, std::string> array_types_;
  std::set<std::string> slots_;
  std::set<std::string> followed_;
  std::map<std::string, Origin> known_;     // by value
  std::map<std::string, Origin> contents_;  // by slot
  bool has_changed_ = false;
};

void check_accesses(Function& function) {
  const Origins origins(function.body);
  Words body;
  for (const std::string& line : function.body) {
    // `extent` is the rest of a getelementptr that steps over what is accessed.
    const auto check = [&](const std::string& operand, const std::string& extent, bool is_write) {
      const std::string pointer = value_in(operand);
      const std::string array = origins.array_behind(pointer);
      if (array.empty()) return;
      const std::string text = fmt::format(
          "  %limit.{0} = getelementptr {2}, ptr {1}, i64 1\n"
          "  %after.{0} = getelementptr {4}\n"
          "  %low.{0} = icmp uge ptr {3}, {1}\n"
          "  %high.{0} = icmp ule ptr %after.{0}, %limit.{0}\n"
          "  %fits.{0} = and i1 %low.{0}, %high.{0}\n"
          "  call void asm sideeffect \"check.overrun $0, {5:d};\", \"b\"(i1 %fits.{0}){6}",
          fmt::format("check{}", body.size()), array, origins.type_of(array), pointer,
          sys::replace_all(extent, "POINTER", "ptr " + pointer), is_write, location_of(line));
      body += sys::split(text, '\n');
    };
    const std::string operation =
        sys::replace_all(std::string(operation_of(line)), "volatile ", "");
    if (sys::starts_with(operation, "load ") && !sys::starts_with(operation, "load atomic")) {
      const Words operands = operands_in(operation.substr(5));
      check(operands.at(1), operands[0] + ", POINTER, i64 1", false);
    } else if (sys::starts_with(operation, "store ")) {
      check(operands_in(operation).at(1), "i8, POINTER, i64 1", true);
    } else if (sys::starts_with(operation, "call void @llvm.mem") &&
               !sys::contains(operation, "i64 %")) {
      const Words operands = operands_in(operation.substr(operation.find('(') + 1));
      for (const int side : {1, 0})
        check(operands[side], "i8, POINTER, " + operands.at(2), side == 0);
    }
    body.push_back(line);
  }
  function.body = std::move(body);
}

}  // namespace

bool mark_decayed_arrays(Module& module) {
  bool has_any = false;
  for (Function& function : module.functions) {
    if (!function.place.is_users()) continue;
    for (std::string& line : function.body) {
      has_any |= sys::starts_with(line, "  %arraydecay");
      line = sys::replace_all(line, "%arraydecay", "%users.decay");
    }
  }
  return has_any;
}

void insert_pointer_checks(Module& module) {
  for (Function& function : module.functions) check_accesses(function);
}

}  // namespace cpu_device::compiler
