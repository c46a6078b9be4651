// Sends an answer's calls of a library function to one of the test's. On a GPU, that is the only
// way to make a call fail, or to pretend that there is a second card.
#pragma once

#include <dlfcn.h>
#include <link.h>
#include <sys/mman.h>
#include <unistd.h>

#include <cstdint>
#include <stdexcept>
#include <string_view>
#include <utility>
#include <vector>

// A shared object calls other libraries through a table of addresses, which the loader fills in
// from its relocations. This changes entries of that table, and puts them back when it is
// destroyed.
class Redirects {
 public:
  // `function` is any function of the answer.
  template <typename Function>
  explicit Redirects(Function* function) {
    Dl_info info{};
    if (dladdr1(reinterpret_cast<void*>(function), &info, reinterpret_cast<void**>(&module_),
                RTLD_DL_LINKMAP) == 0) {
      throw std::runtime_error("the tests cannot find the answer's shared object");
    }
  }
  ~Redirects() {
    for (const auto& [slot, original] : changed_) *slot = original;
  }
  Redirects(const Redirects&) = delete;
  Redirects& operator=(const Redirects&) = delete;

  // It does nothing if the answer never calls `name`.
  template <typename Function>
  void add(std::string_view name, Function* replacement) {
    const auto* symbols = at<const ElfW(Sym)>(entry(DT_SYMTAB));
    const auto* names = at<const char>(entry(DT_STRTAB));
    for (const auto& [table, bytes] : {std::pair{DT_JMPREL, DT_PLTRELSZ}, {DT_RELA, DT_RELASZ}}) {
      const auto* relocations = at<const ElfW(Rela)>(entry(table));
      for (std::size_t i = 0; i < entry(bytes) / sizeof *relocations; ++i) {
        if (name != names + symbols[ELF64_R_SYM(relocations[i].r_info)].st_name) continue;
        replace(module_->l_addr + relocations[i].r_offset, reinterpret_cast<void*>(replacement));
      }
    }
  }

 private:
  template <typename T>
  static T* at(std::uintptr_t address) {
    return reinterpret_cast<T*>(address);  // NOLINT(performance-no-int-to-ptr)
  }

  // The loader has made the addresses among these absolute.
  std::uintptr_t entry(int tag) const {
    const ElfW(Dyn)* found = module_->l_ld;
    while (found->d_tag != tag && found->d_tag != DT_NULL) ++found;
    return found->d_tag == tag ? found->d_un.d_val : 0;
  }

  void replace(std::uintptr_t address, void* replacement) {
    const auto page_bytes = static_cast<std::uintptr_t>(sysconf(_SC_PAGESIZE));
    if (mprotect(at<void>(address - address % page_bytes), page_bytes, PROT_READ | PROT_WRITE) !=
        0) {
      throw std::runtime_error("the tests cannot change the answer's table of calls");
    }
    changed_.emplace_back(at<void*>(address), std::exchange(*at<void*>(address), replacement));
  }

  link_map* module_ = nullptr;
  std::vector<std::pair<void**, void*>> changed_;
};
