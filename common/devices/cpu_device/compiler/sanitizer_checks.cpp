#include "sanitizer_checks.hpp"

#include <fmt/core.h>

#include <cstdlib>

#include "ir_values.hpp"

namespace cpu_device::compiler {
namespace {

//     %wide = sext i32 %i to i64, !nosanitize
//     %ok = icmp ult i64 %wide, 5, !nosanitize
//     br i1 %ok, label %cont, label %handler.out_of_bounds
//   handler.out_of_bounds:
//     call void @__ubsan_handle_out_of_bounds(ptr @DATA, i64 INDEX)
//     br label %cont
//   cont:
struct SanitizerTest {
  std::string ok;           // a value, or true or false
  std::string& comparison;  // the line that defines the value
  std::string call;
  std::string location;

  bool is_constant() const { return ok[0] != '%'; }
  std::string last_argument() const {
    return sys::between(call.substr(call.rfind(", i64 ")), ", i64 ", ")");
  }
};

// The handler's first argument describes some types, each as { i16 KIND, i16 SIZE, "'NAME'" }.
std::string described_type(const Module& module, const SanitizerTest& test, std::size_t from_end) {
  const Words descriptors = names_in(module.variable(names_in(test.call).at(1)));
  return module.variable(descriptors.at(descriptors.size() - from_end));
}

// That of a float is its bits. An integer has twice their logarithm, and 1 more if it is signed.
int size_in(const std::string& type) { return std::atoi(&type[type.rfind(", i16 ") + 6]); }
int integer_bits_in(const std::string& type) { return 1 << size_in(type) / 2; }

// clang lets an index equal the length unless it loads or stores a scalar, so it would miss the
// copy of a struct from just past the end. The element's address is the next to be worked out.
bool is_element_accessed(const Words& body, std::size_t after) {
  for (std::size_t i = after; i < std::min(body.size(), after + 3); ++i) {
    if (sys::contains(body[i], "%arrayidx") && sys::contains(body[i], " = getelementptr "))
      return is_accessed(body, i);
  }
  return false;
}

Words index_check(const Module& module, const SanitizerTest& test, bool is_accessed) {
  std::string type = sys::between(described_type(module, test, 2), " c\"'", "'");
  if (sys::contains(type, "\\")) type = "T[]";
  const std::string index =
      test.is_constant() ? test.last_argument() : sys::between(test.comparison, " i64 ", ",");
  if (test.ok == "true" && !(is_accessed && sys::between(type, "[", "]") == index)) return {};
  if (!test.is_constant() && is_accessed)
    test.comparison = sys::replace_all(test.comparison, "icmp ule", "icmp ult");
  return {check_call("check.index $0, $1, " + quoted_operand("'" + type + "'"), "b,l",
                     fmt::format("i1 {}, i64 {}", test.is_constant() ? "false" : test.ok, index),
                     test.location)};
}

Words shift_check(const Module& module, const SanitizerTest& test) {
  const Operation comparison(test.comparison);
  const int amount_bits = integer_bits_in(described_type(module, test, 1));
  const std::string type = test.is_constant() ? fmt::format("i{}", amount_bits) : comparison.type;
  if (test.ok == "true" || !is_one_of(type, "i32 i64")) return {};
  return {
      check_call(fmt::format("check.shift.s{} $0, {}", type.substr(1),
                             integer_bits_in(described_type(module, test, 2))),
                 type == "i32" ? "r" : "l",
                 type + " " + (test.is_constant() ? test.last_argument() : comparison.values[0]),
                 test.location)};
}

// The casts that are not of constants are checked where they are translated.
Words constant_cast_check(const Module& module, const SanitizerTest& test) {
  const int from_bits = size_in(described_type(module, test, 2));
  const std::string to = described_type(module, test, 1);
  if (test.ok != "false" || from_bits < 32 || from_bits > 64 || integer_bits_in(to) > 64) return {};
  return {check_call(fmt::format("check.cast.{}{}.f{} $0", size_in(to) % 2 == 1 ? 's' : 'u',
                                 integer_bits_in(to), from_bits),
                     from_bits == 32 ? "r" : "l",
                     fmt::format("i{} {}", from_bits, test.last_argument()), test.location)};
}

Words arithmetic_check(const Module& module, const SanitizerTest& test) {
  if (sys::contains(test.call, "_shift_out_of_bounds(")) return shift_check(module, test);
  if (sys::contains(test.call, "_float_cast_overflow(")) return constant_cast_check(module, test);
  if (test.ok != "false") return {};
  return {check_call("check.divide.u32 0, 0", "", "", test.location)};
}

// The back end would drop a division once it has seen that the divisor is 0 or -1.
Words division_check(const std::string& line) {
  if (!matches(line, {"  %* = [su]div i[36][24] *", "  %* = [su]rem i[36][24] *"})) return {};
  const Operation division(line);
  const std::string& divisor = division.values[1];
  if (divisor[0] != '%' && (divisor != "-1" || division.opcode[0] == 'u')) return {};
  if (division.values[0].back() == ')') return {};  // worked out from an address
  return {check_call(fmt::format("check.divide.{}{} $0, $1", division.opcode[0], &division.type[1]),
                     division.type == "i32" ? "r,r" : "l,l",
                     fmt::format("{0} {1}, {0} {2}", division.type, division.values[0], divisor),
                     location_of(line))};
}

void straighten(const Module& module, Function& function, bool is_checked) {
  const bool checks_indices = is_checked && !is_system_file(function.place.file);
  const bool checks_arithmetic = is_checked && function.place.is_users();
  const Words& old = function.body;
  Words body;
  std::string block;
  std::map<std::string, std::string> joined_to;
  for (std::size_t i = 0; i < old.size(); ++i) {
    if (old[i][0] != ' ') block = old[i].substr(0, old[i].find(':'));
    if (!sys::contains(old[i], "label %handler.")) {
      if (checks_arithmetic) body += division_check(old[i]);
      body.push_back(old[i]);
      continue;
    }
    const std::string& branch = old[i];
    const std::size_t comparison = body.size() - 1;
    for (i += 2; !sys::contains(old.at(i), "@__ubsan_handle"); ++i) body.push_back(old[i]);
    const SanitizerTest test{sys::between(branch, "br i1 ", ","), body[comparison], old[i],
                             location_of(branch)};
    i += 2;
    joined_to[old.at(i).substr(0, old[i].find(':'))] = block;
    if (sys::contains(test.call, "@__ubsan_handle_out_of_bounds(")) {
      if (checks_indices) body += index_check(module, test, is_element_accessed(old, i + 1));
    } else if (checks_arithmetic) {
      body += arithmetic_check(module, test);
    }
  }
  for (std::string& line : body) {
    if (!sys::starts_with(operation_of(line), "phi ")) continue;
    for (const auto& [from, to] : joined_to)
      line = sys::replace_all(line, fmt::format("%{} ]", from), fmt::format("%{} ]", to));
  }
  function.body = std::move(body);
}

// The sanitizer shares a file's name with __FILE__, which assert uses.
bool is_used(const Module& module, const std::string& variable) {
  for (const Function& function : module.functions) {
    for (const std::string& line : function.body) {
      if (sys::contains(line, "@" + variable)) return true;
    }
  }
  return false;
}

}  // namespace

void replace_sanitizer_branches(Module& module, bool is_checked) {
  for (Function& function : module.functions) straighten(module, function, is_checked);
  // The back end leaves out what is in this section.
  for (std::string& line : module.variables) {
    const bool is_sanitizers =
        (sys::starts_with(line, "@.src") && !is_used(module, name_at(line, 0))) ||
        matches(line, {"@[0-9]* = private * { i16, i16, *", "@[0-9]* = private * { { ptr, i32, *"});
    if (is_sanitizers) line += ", section \"llvm.metadata\"";
  }
}

}  // namespace cpu_device::compiler
