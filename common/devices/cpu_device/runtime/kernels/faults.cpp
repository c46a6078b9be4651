#include "faults.hpp"

#include <link.h>
#include <sys/mman.h>
#include <unistd.h>

#include <csignal>
#include <cstring>

#include "checks/findings.hpp"
#include "memory/arena.hpp"
#include "threads.hpp"

namespace cpu_device::detail {
namespace {

// No program's address has this bit.
constexpr std::uintptr_t host_pointer_tag = std::uintptr_t{1} << 52;

bool is_for_host_only(std::uintptr_t word) {
  // On a GPU, the host has a __device__ variable's address only from cudaGetSymbolAddress.
  if (const Allocation* allocation = owner_of(word)) return allocation->is_symbol_only;
  return is_unchecked() && word > UINT32_MAX && word < host_pointer_tag && !is_reserved(word) &&
         is_mapped(word) && !is_program_constant(word);
}

void on_crash(int number) {
  if (running_kernel != nullptr) stop_kernel(cudaErrorIllegalAddress);
  std::signal(number, SIG_DFL);
  std::raise(number);
}

}  // namespace

std::vector<char> tag_host_pointers(const Kernel& kernel) {
  const char* first = static_cast<const char*>(kernel.parameters);
  std::vector<char> bytes(first, first + kernel.parameter_bytes);
  for (std::size_t at = 0; at + sizeof(void*) <= bytes.size(); at += sizeof(void*)) {
    std::uintptr_t word = 0;
    std::memcpy(&word, &bytes[at], sizeof word);
    if (is_for_host_only(word)) word |= host_pointer_tag;
    std::memcpy(&bytes[at], &word, sizeof word);
  }
  return bytes;
}

std::uintptr_t untagged_host_pointer(std::uintptr_t address) {
  return (address & host_pointer_tag) != 0 ? address ^ host_pointer_tag : 0;
}

void catch_kernel_crashes() {
  struct sigaction action {};
  action.sa_handler = on_crash;
  action.sa_flags = SA_NODEFER;  // the handler does not return
  sigaction(SIGSEGV, &action, nullptr);
  sigaction(SIGBUS, &action, nullptr);
}

bool is_program_constant(std::uintptr_t address) {
  static std::uintptr_t last_begin = 0;
  static std::size_t last_bytes = 0;
  const auto find_segment = [](dl_phdr_info* info, std::size_t, void* wanted) {
    for (const auto* part = info->dlpi_phdr; part < info->dlpi_phdr + info->dlpi_phnum; ++part) {
      const std::uintptr_t begin = info->dlpi_addr + part->p_vaddr;
      if ((part->p_flags & PF_W) == 0 &&
          *static_cast<std::uintptr_t*>(wanted) - begin < part->p_memsz) {
        last_begin = begin;
        last_bytes = part->p_memsz;
        return 1;
      }
    }
    return 0;
  };
  return address - last_begin < last_bytes || dl_iterate_phdr(find_segment, &address) != 0;
}

bool is_mapped(std::uintptr_t address) {
  return msync(pointer_to(address / getpagesize() * getpagesize()), 1, MS_ASYNC) == 0;
}

}  // namespace cpu_device::detail
