#include <sys/stack.hpp>

#include <dlfcn.h>
#include <execinfo.h>
#include <link.h>

#include <map>
#include <mutex>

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

void add_frame(Stack& stack, std::uintptr_t address) {
  const Module& module = user_module();
  const bool is_in_module = address >= module.code_begin && address < module.code_end;
  stack.reaches_user_module |= is_in_module;
  // A program's own shared libraries are the user's too. An answer has none.
  if ((is_in_module || module.name.empty()) &&
      stack.size < static_cast<int>(stack.offsets.size())) {
    stack.offsets[stack.size++] = address - module.bias;
  }
}

std::string user_line_at(std::uintptr_t address) {
  Dl_info symbol;
  link_map* object = nullptr;
  // NOLINTNEXTLINE(performance-no-int-to-ptr)
  if (dladdr1(reinterpret_cast<void*>(address), &symbol, reinterpret_cast<void**>(&object),
              RTLD_DL_LINKMAP) == 0) {
    return {};
  }
  return user_line(*object->l_name != 0 ? object->l_name : "/proc/self/exe",
                   {address - object->l_addr});
}

}  // namespace

void set_user_module(const std::string& path) { user_module() = find_module(path); }

std::string user_source_file() { return source_file_of(user_module().name); }

Stack Stack::here(const void* interrupted_at) {
  std::array<void*, 48> frames{};
  const int depth = backtrace(frames.data(), frames.size());
  Stack stack;
  for (int i = 0; i < depth; ++i) {
    // A return address is one past its call, and may belong to the next line.
    add_frame(stack, reinterpret_cast<std::uintptr_t>(frames[i]) - (frames[i] != interrupted_at));
  }
  return stack;
}

Stack Stack::of(const void* return_address) {
  Stack stack;
  add_frame(stack, reinterpret_cast<std::uintptr_t>(return_address) - 1);
  return stack;
}

Stack& Stack::called_from(const Stack& outer) {
  for (int i = 0; i < outer.size; ++i) add_frame(*this, outer.offsets[i] + user_module().bias);
  return *this;
}

std::string Stack::user_line() const {
  static std::mutex mutex;
  static auto* known = new std::map<std::uintptr_t, std::string>;
  const std::lock_guard lock(mutex);
  for (int i = 0; i < size; ++i) {
    const auto [entry, is_new] = known->try_emplace(offsets[i] + user_module().bias);
    if (is_new) entry->second = user_line_at(entry->first);
    if (!entry->second.empty()) return entry->second;
  }
  return {};
}

}  // namespace sys
