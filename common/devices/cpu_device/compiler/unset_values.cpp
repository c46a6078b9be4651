#include "unset_values.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cstdlib>

namespace cpu_device::compiler {
namespace {

constexpr int most_members = 16;

// The bits are a NaN or a very large integer.
struct Scalar {
  std::string_view type;
  char constraint;
  std::string_view bits;
};
constexpr std::array<Scalar, 6> scalars = {{{"i8", 'h', "125"},
                                            {"i16", 'h', "32125"},
                                            {"i32", 'r', "2105376125"},
                                            {"i64", 'l', "2105376125"},
                                            {"float", 'f', "0x7FC00000"},
                                            {"double", 'd', "0x7FF8000000000000"}}};

// Any other array stays in local memory, whose bytes have flags.
bool has_only_constant_indices(const Function& function, const std::string& array) {
  return std::all_of(function.body.begin(), function.body.end(), [&](const std::string& line) {
    const bool names_it =
        sys::contains(line, " " + array + ",") || sys::contains(line, " " + array + ")");
    if (!names_it) return true;
    return matches(line, {"  %arrayidx* = getelementptr *"}) && !sys::contains(line, ", i64 %");
  });
}

Words members_of(const Module& module, const Function& function, const std::string& name,
                 const std::string& type) {
  if (type[0] == '[') {
    const int count = std::atoi(&type[1]);
    if (count > most_members || !has_only_constant_indices(function, name)) return {};
    return Words(count,
                 sys::between(type, " x ", "]"));  // NOLINT(modernize-return-braced-init-list)
  }
  if (!matches(type, {"%struct.*", "%class.*", "%\"struct.*", "%\"class.*"})) return {};
  for (const std::string& definition : module.types) {
    if (!sys::starts_with(definition, type + " = type ")) continue;
    const std::size_t brace = definition.find('{', type.size());
    if (brace == std::string::npos) break;
    Words members = operands_in(std::string_view(definition).substr(brace + 1));
    members.resize(std::min<std::size_t>(members.size(), most_members));
    return members;
  }
  return {};
}

}  // namespace

void store_unset(const std::string& type, const std::string& pointer, const char* kind,
                 const std::string& what, Words& body) {
  const auto is_this = [&](const Scalar& scalar) { return scalar.type == type; };
  const auto* const scalar = std::find_if(scalars.begin(), scalars.end(), is_this);
  if (scalar == scalars.end()) return;
  std::string value = pointer + ".unset";
  body.push_back(fmt::format(
      R"(  {} = call {} asm "unset.{} $0, {}, \22{}\22;", "={}"() nounwind readnone willreturn)",
      value, type == "i8" ? "i16" : type, kind, scalar->bits, what, scalar->constraint));
  if (type == "i8") {
    body.push_back(fmt::format("  {0}.byte = trunc i16 {0} to i8", value));
    value += ".byte";
  }
  body.push_back(fmt::format("  store {} {}, ptr {}", type, value, pointer));
}

std::string name_in_source(const std::string& name, const std::set<std::string>& earlier) {
  if (name == "%retval") return "a function's result";
  const std::string stem = name.substr(0, name.find_last_not_of("0123456789") + 1);
  return "the variable " + (earlier.count(stem) > 0 ? stem : name).substr(1);
}

void mark_unset_variables(const Module& module, Function& function) {
  std::set<std::string> names;
  Words body;
  for (const std::string& line : function.body) {
    body.push_back(line);
    const std::string_view operation = operation_of(line);
    if (!sys::starts_with(operation, "alloca ")) continue;
    const std::string name = result_of(line);
    if (name.find_first_of(".\"") != std::string::npos) continue;  // clang's own
    const std::string type = operands_in(operation.substr(7)).at(0);
    const std::string what = name_in_source(name, names);
    names.insert(name);
    store_unset(type, name, "variable", what, body);
    int index = 0;
    for (const std::string& member : members_of(module, function, name, type)) {
      const std::string pointer = fmt::format("%member.{}", body.size());
      body.push_back(fmt::format("  {} = getelementptr inbounds {}, ptr {}, i32 0, i32 {}", pointer,
                                 type, name, index));
      store_unset(
          member, pointer, "member",
          type[0] == '[' ? fmt::format("element {} of {}", index, what) : "a member of " + what,
          body);
      ++index;
    }
  }
  function.body = std::move(body);
}

void mark_expressions(Function& function) {
  Words body;
  for (std::string& line : function.body) {
    if (sys::starts_with(line, "  %bf.set")) {
      const auto is_load = [](const std::string& each) { return sys::contains(each, " = load "); };
      body.insert(std::find_if(body.rbegin(), body.rend(), is_load).base() - 1,
                  R"(  call void asm sideeffect "bitfield;", ""())" + location_of(line));
    }
    if (matches(line, {"  call void @llvm.memcpy.*", "  call void @llvm.memmove.*",
                       "  %* = call ptr @_Z6memcpyPvPKvm(*"})) {
      body.push_back(R"(  call void asm sideeffect "aggregate;", ""())" + location_of(line));
    }
    body.push_back(std::move(line));
  }
  function.body = std::move(body);
}

}  // namespace cpu_device::compiler
