#include "symbols.hpp"

#include <cxxabi.h>

#include <algorithm>
#include <cctype>
#include <cstdlib>
#include <memory>
#include <sys/files.hpp>
#include <sys/process.hpp>
#include <sys/text.hpp>

namespace runner {
namespace {

bool is_one_of(std::string_view name, std::initializer_list<std::string_view> names) {
  return std::find(names.begin(), names.end(), name) != names.end();
}

// The leading parts of a qualified name: _ZN7harness5trialE... gives harness and trial.
Words qualified_name(const std::string& mangled) {
  std::size_t at = mangled.find_first_not_of("TISVHWG", 2);  // tables and guards belong to a name
  if (!sys::starts_with(mangled, "_Z") || at == std::string::npos || mangled[at] != 'N') return {};
  Words parts;
  at = mangled.find_first_not_of("KVRO", at + 1);
  while (at < mangled.size() && std::isdigit(static_cast<unsigned char>(mangled[at])) != 0) {
    char* end = nullptr;
    const std::size_t length = std::strtoul(mangled.c_str() + at, &end, 10);
    at = end - mangled.c_str();
    parts.push_back(mangled.substr(at, length));
    at += parts.back().size();
  }
  return parts;
}

std::string demangled(const std::string& mangled) {
  const std::unique_ptr<char, void (*)(void*)> name(
      abi::__cxa_demangle(mangled.c_str(), nullptr, nullptr, nullptr), std::free);
  return name ? name.get() : mangled;
}

// CUDA's built-in functions and launches compile to calls of what these headers declare.
std::string device_declarations(const Tree& tree) {
  std::string text;
  const fs::path folder = "common/devices/cpu_device/include/cpu_device/detail";
  for (const fs::path& header : fs::recursive_directory_iterator(tree.source_folder / folder)) {
    if (header.extension() == ".hpp") text += sys::read_file(header);
  }
  return text;
}

}  // namespace

std::vector<Symbol> symbols_of(const Tree& tree, const fs::path& object) {
  sys::Command command({tree.nm, "-P", object});
  command.output_limit_bytes = std::size_t{256} << 20;
  const sys::Outcome listed = sys::run(command);
  if (!listed.ok())
    throw std::runtime_error("nm cannot list an answer's symbols: " + listed.output);
  std::vector<Symbol> symbols;
  for (const std::string& line : sys::split(listed.output, '\n')) {
    const Words words = sys::split(line, ' ');
    if (words.size() < 2 || words[1].size() != 1) continue;
    symbols.push_back({words[0].substr(0, words[0].find('@')), words[1][0]});
  }
  return symbols;
}

Words forbidden_symbols(const Tree& tree, const Exercise& exercise,
                        const std::vector<Symbol>& symbols) {
  // These reach any function, without a symbol for it. An exercise that links no OpenCL has to find
  // its entry points that way, and so do some of the CUDA toolkit's headers, such as NVTX.
  const bool may_look_up_symbols =
      (exercise.api == Api::cuda && tree.device == Device::gpu) ||
      std::count(exercise.uses.begin(), exercise.uses.end(), "opencl_headers") > 0;
  std::string declarations;
  const auto is_forbidden = [&](const Symbol& symbol) {
    const Words parts = qualified_name(symbol.name);
    if (parts.empty()) {
      return symbol.is_imported() && !may_look_up_symbols &&
             is_one_of(symbol.name, {"dlsym", "dlvsym", "dl_iterate_phdr", "mprotect"});
    }
    // An exception is caught by the name of its type, wherever that was defined.
    if (!symbol.is_imported())
      return sys::starts_with(symbol.name, "_ZTS") && is_one_of(parts[0], {"Catch", "harness"});
    // The linker would not ask whether an offer has it, and the loader would find it elsewhere.
    if (symbol.is_weak_import() && !sys::starts_with(symbol.name, "_ZTH")) return true;
    if (parts[0] != "cpu_device")
      return is_one_of(parts[0], {"Catch", "harness", "ocl_recorder", "sys"});
    if (declarations.empty()) declarations = device_declarations(tree);
    return parts.size() < 3 || parts[1] != "detail" ||
           !sys::contains(declarations, " " + parts[2] + "(");
  };
  Words names;
  for (const Symbol& symbol : symbols) {
    if (is_forbidden(symbol)) names.push_back(demangled(symbol.name));
  }
  return names;
}

}  // namespace runner
