#include "symbols.hpp"

#include <cxxabi.h>
#include <elf.h>

#include <algorithm>
#include <cctype>
#include <cstdlib>
#include <memory>
#include <set>
#include <sys/files.hpp>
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

template <typename Record>
Record record_at(const std::string& bytes, std::size_t offset) {
  Record record{};
  bytes.copy(reinterpret_cast<char*>(&record), sizeof record, offset);  // which checks the offset
  return record;
}

}  // namespace

// Not with nm, which takes tens of milliseconds of each verdict to load the compilers' plug-ins.
std::vector<Symbol> symbols_of(const fs::path& library) {
  const std::string bytes = sys::read_file(library);
  const auto file = record_at<Elf64_Ehdr>(bytes, 0);
  const auto section_at = [&](std::size_t index) {
    return record_at<Elf64_Shdr>(bytes, file.e_shoff + index * sizeof(Elf64_Shdr));
  };
  std::vector<Symbol> symbols;
  std::set<std::pair<std::string, bool>> seen;
  for (std::size_t index = 0; index < file.e_shnum; ++index) {
    const Elf64_Shdr table = section_at(index);
    if (table.sh_type != SHT_SYMTAB && table.sh_type != SHT_DYNSYM) continue;
    const std::size_t names = section_at(table.sh_link).sh_offset;
    for (std::size_t at = 0; at < table.sh_size; at += sizeof(Elf64_Sym)) {
      const auto entry = record_at<Elf64_Sym>(bytes, table.sh_offset + at);
      const std::string_view versioned = &bytes.at(names + entry.st_name);
      const Symbol symbol{std::string(versioned.substr(0, versioned.find('@'))),
                          entry.st_shndx == SHN_UNDEF, ELF64_ST_BIND(entry.st_info) == STB_WEAK};
      if (seen.emplace(symbol.name, symbol.is_imported).second) symbols.push_back(symbol);
    }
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
  const auto is_forbidden = [&](const Symbol& symbol) {
    const Words parts = qualified_name(symbol.name);
    if (parts.empty()) {
      return symbol.is_imported && !may_look_up_symbols &&
             is_one_of(symbol.name, {"dlsym", "dlvsym", "dl_iterate_phdr", "mprotect"});
    }
    // An exception is caught by the name of its type, wherever that was defined.
    if (!symbol.is_imported)
      return sys::starts_with(symbol.name, "_ZTS") && is_one_of(parts[0], {"Catch", "harness"});
    // The linker would not ask whether an offer has it, and the loader would find it elsewhere.
    if (symbol.is_weak && !sys::starts_with(symbol.name, "_ZTH")) return true;
    return is_one_of(parts[0], {"Catch", "cpu_device", "harness", "ocl_recorder", "sys"});
  };
  Words names;
  for (const Symbol& symbol : symbols) {
    if (is_forbidden(symbol)) names.push_back(demangled(symbol.name));
  }
  std::sort(names.begin(), names.end());
  return names;
}

}  // namespace runner
