// From an address in a program or a shared library to a line of source, with libdw.
#include <dwarf.h>
#include <elfutils/libdw.h>
#include <fcntl.h>
#include <unistd.h>

#include <filesystem>
#include <sys/stack.hpp>
#include <sys/text.hpp>

namespace sys {
namespace {

using Places = std::vector<std::string>;

// Only the file itself is read. libdwfl would also ask a debuginfod server, over the network.
class DebugInfo {
 public:
  explicit DebugInfo(const std::string& module)
      : file_(open(module.c_str(), O_RDONLY | O_CLOEXEC)),
        dwarf_(dwarf_begin(file_, DWARF_C_READ)) {}
  ~DebugInfo() {
    dwarf_end(dwarf_);
    if (file_ >= 0) close(file_);
  }
  DebugInfo(const DebugInfo&) = delete;
  DebugInfo& operator=(const DebugInfo&) = delete;

  // Null if there is none, which libdw's functions take for an error.
  Dwarf* get() const { return dwarf_; }

 private:
  int file_;
  Dwarf* dwarf_;
};

Dwarf_Word number_of(Dwarf_Die& entry, unsigned name) {
  Dwarf_Attribute attribute;
  Dwarf_Word number = 0;
  dwarf_formudata(dwarf_attr(&entry, name, &attribute), &number);
  return number;
}

std::string path_in(Dwarf_Die& unit, const char* file) {
  Dwarf_Attribute attribute;
  const char* folder = dwarf_formstring(dwarf_attr(&unit, DW_AT_comp_dir, &attribute));
  return (std::filesystem::path(folder != nullptr ? folder : "") / file).lexically_normal();
}

void add_place(Places& places, Dwarf_Die& unit, const char* file, Dwarf_Word line) {
  if (file != nullptr && line != 0)
    places.push_back(path_in(unit, file) + ":" + std::to_string(line));
}

// The calls that were inlined at `address`, innermost first. dwarf_getscopes would miss those in a
// lambda, whose entry lies inside that of a function which does not hold the address.
void add_inlined_calls(Places& places, Dwarf_Die& unit, Dwarf_Die& parent, Dwarf_Addr address) {
  Dwarf_Die entry;
  for (int end = dwarf_child(&parent, &entry); end == 0; end = dwarf_siblingof(&entry, &entry)) {
    add_inlined_calls(places, unit, entry, address);
    if (dwarf_tag(&entry) != DW_TAG_inlined_subroutine || dwarf_haspc(&entry, address) != 1)
      continue;
    Dwarf_Files* files = nullptr;
    dwarf_getsrcfiles(&unit, &files, nullptr);
    const char* file = dwarf_filesrc(files, number_of(entry, DW_AT_call_file), nullptr, nullptr);
    add_place(places, unit, file, number_of(entry, DW_AT_call_line));
  }
}

// Each unit is tried, because clang writes no index of addresses.
Places places_at(Dwarf* debug_info, Dwarf_Addr address) {
  Places places;
  Dwarf_CU* cursor = nullptr;
  Dwarf_Die unit;
  while (places.empty() &&
         dwarf_get_units(debug_info, cursor, &cursor, nullptr, nullptr, &unit, nullptr) == 0) {
    if (dwarf_haspc(&unit, address) != 1) continue;
    Dwarf_Line* row = dwarf_getsrc_die(&unit, address);
    int line = 0;
    dwarf_lineno(row, &line);
    add_place(places, unit, dwarf_linesrc(row, nullptr, nullptr), line);
    add_inlined_calls(places, unit, unit, address);
  }
  return places;
}

}  // namespace

bool is_user_file(const std::string& place) {
  // Thrust, CUB and libcu++, wherever they are installed.
  for (const char* folder : {"thrust/", "cub/", "cccl/", "cuda/std/", "cuda/__"}) {
    if (contains(place, std::string("/include/") + folder)) return false;
  }
  return !contains(place, "/include/c++/") && !contains(place, "/usr/include/") &&
         !contains(place, "/include/cccl/") &&
         !contains(place, "/include/gpu-image-workbook/") &&  // our headers, once installed
         !starts_with(place, WORKBOOK_COMMON_DIR);
}

std::string source_file_of(const std::string& module) {
  const DebugInfo debug_info(module);
  Dwarf_CU* cursor = nullptr;
  Dwarf_Die unit;
  if (dwarf_get_units(debug_info.get(), cursor, &cursor, nullptr, nullptr, &unit, nullptr) != 0)
    return {};
  const char* name = dwarf_diename(&unit);
  return name != nullptr ? path_in(unit, name) : "";
}

std::string user_line(const std::string& module, const std::vector<std::uintptr_t>& offsets) {
  const DebugInfo debug_info(module);
  for (const std::uintptr_t offset : offsets) {
    for (const std::string& place : places_at(debug_info.get(), offset)) {
      if (is_user_file(place)) return place;
    }
  }
  return {};
}

}  // namespace sys
