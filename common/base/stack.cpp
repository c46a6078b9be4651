#include <sys/stack.hpp>

#include <execinfo.h>
#include <fmt/core.h>
#include <link.h>
#include <unistd.h>

#include <filesystem>
#include <map>
#include <mutex>
#include <sys/process.hpp>
#include <sys/text.hpp>

namespace sys {
namespace {

struct Module {
  std::string name;  // as the dynamic loader knows it: empty for the main program
  std::uintptr_t bias = 0;
  std::uintptr_t code_begin = 0;
  std::uintptr_t code_end = 0;
};

Module find_module(const std::string& name) {
  void* frame = nullptr;
  backtrace(&frame, 1);  // loads the unwinder now, not inside a signal handler
  Module found{name};
  dl_iterate_phdr(
      [](dl_phdr_info* info, std::size_t, void* data) {
        auto& module = *static_cast<Module*>(data);
        if (module.name != info->dlpi_name) return 0;
        module.bias = info->dlpi_addr;
        for (const auto* part = info->dlpi_phdr; part < info->dlpi_phdr + info->dlpi_phnum;
             ++part) {
          if (part->p_type != PT_LOAD || !(part->p_flags & PF_X)) continue;
          module.code_begin = module.bias + part->p_vaddr;
          module.code_end = module.code_begin + part->p_memsz;
        }
        return 1;
      },
      &found);
  return found;
}

// Never destroyed: leaks are reported after static destructors have run.
Module& user_module() {
  static auto* module = new Module(find_module(""));
  return *module;
}

bool is_users(const std::string& place) {
  return !starts_with(place, "??") && !contains(place, ":?") && !contains(place, "/include/c++/") &&
         !contains(place, "/usr/include/") &&
         !contains(place, "/include/gpu-image-workbook/") &&  // our headers, once installed
         !starts_with(place, WORKBOOK_COMMON_DIR);
}

}  // namespace

void set_user_module(const std::string& path) { user_module() = find_module(path); }

Stack Stack::here(const void* interrupted_at) {
  const Module& module = user_module();
  std::array<void*, 48> frames{};
  const int depth = backtrace(frames.data(), frames.size());
  Stack stack;
  for (int i = 0; i < depth && stack.size < static_cast<int>(stack.offsets.size()); ++i) {
    // A return address is one past its call, and may belong to the next line.
    const auto address =
        reinterpret_cast<std::uintptr_t>(frames[i]) - (frames[i] != interrupted_at);
    if (address >= module.code_begin && address < module.code_end) {
      stack.offsets[stack.size++] = address - module.bias;
    }
  }
  return stack;
}

Stack Stack::of(const void* return_address) {
  const Module& module = user_module();
  const auto address = reinterpret_cast<std::uintptr_t>(return_address) - 1;
  if (address < module.code_begin || address >= module.code_end) return {};
  return {{address - module.bias}, 1};
}

Stack& Stack::called_from(const Stack& outer) {
  for (int i = 0; i < outer.size && size < static_cast<int>(offsets.size()); ++i) {
    offsets[size++] = outer.offsets[i];
  }
  return *this;
}

std::string Stack::user_line() const {
  static std::mutex mutex;
  static auto* known = new std::map<std::vector<std::uintptr_t>, std::string>;
  const std::lock_guard lock(mutex);
  const auto [entry, is_new] = known->try_emplace({offsets.begin(), offsets.begin() + size});
  if (is_new) {
    const std::string& name = user_module().name;
    entry->second =
        sys::user_line(name.empty() ? fmt::format("/proc/{}/exe", getpid()) : name, entry->first);
  }
  return entry->second;
}

std::string user_line(const std::string& module, const std::vector<std::uintptr_t>& offsets) {
  if (offsets.empty()) return {};
  Command command({"addr2line", "--inlines", "--exe", module});
  for (const auto offset : offsets) command.argv.push_back(fmt::format("{:#x}", offset));
  const Outcome outcome = run(command);
  if (!outcome.ok()) return {};
  for (const std::string& line : split(outcome.output, '\n')) {
    // A file that was compiled by a relative path comes back as BUILD_FOLDER/../../FILE.
    std::string place =
        std::filesystem::path(line.substr(0, line.find(" (discriminator"))).lexically_normal();
    if (is_users(place)) return place;
  }
  return {};
}

}  // namespace sys
