// Moves __shared__, __device__, __constant__ and __managed__ variables into the device's memory.
#include <fmt/core.h>

#include "rewrite.hpp"

namespace cpu_device::detail {
namespace {

const char* storage_of(const Tokens& tokens, const Declaration& declaration) {
  if (declaration.has(tokens, "__shared__")) return "shared";
  if (declaration.has(tokens, "__constant__")) return "constant";
  return declaration.has(tokens, "__managed__") ? "managed" : "device";
}

// These may be needed in constant expressions, and kernels may read them where they are.
bool is_constant(const Tokens& tokens, const Declaration& declaration) {
  if (declaration.has(tokens, "__shared__")) return false;
  const auto name = declaration.names.front();
  const bool is_const =
      declaration.has(tokens, "*") ? tokens[name - 1] == "const" : declaration.has(tokens, "const");
  const bool has_value = tokens.find_outside_brackets(name, "={;") < declaration.end;
  return declaration.has(tokens, "constexpr") ||
         (is_const && (has_value || declaration.has(tokens, "extern")));
}

}  // namespace

void rewrite_variables(Tokens& tokens, const Declaration& declaration) {
  Tokens::Index keyword = declaration.begin;
  for (auto i = declaration.begin; i < declaration.names.front(); ++i) {
    if (tokens.is_one_of(i, {"__shared__", "__device__", "__constant__", "__managed__"})) {
      tokens.erase(i, i + 1);
      keyword = i;
    }
  }
  if (is_constant(tokens, declaration)) return;
  const bool is_extern = declaration.has(tokens, "extern");
  if (declaration.has(tokens, "template")) refuse(tokens, keyword, "variable templates");
  if (is_extern && !declaration.has(tokens, "__shared__")) {
    refuse(tokens, keyword, "device variables shared between files");
  }
  if (!is_extern && !declaration.has(tokens, "static")) tokens.replace(keyword, "static");
  for (auto i = declaration.begin; i < declaration.names.front(); ++i) {
    // It may not follow `static`, and the variable's new memory is aligned for anything.
    if (tokens[i] == "alignas") tokens.erase(i, tokens.partner(i + 1) + 1);
  }

  for (const auto at : declaration.names) {
    const std::string_view name = tokens[at];
    const std::string image = fmt::format("{}_image_{}", name, at);
    const std::string backing =
        is_extern
            ? fmt::format("*(decltype({})*)::cpu_device::detail::dynamic_shared_memory()", image)
            : fmt::format(
                  "::cpu_device::detail::variable<::cpu_device::detail::Storage::{}>"
                  "(\"{}\", {})",
                  storage_of(tokens, declaration), name, image);
    tokens.replace(at, image);
    tokens.append(declaration.end,
                  fmt::format(" [[maybe_unused]] static auto& {} = {};", name, backing));
  }
}

}  // namespace cpu_device::detail
