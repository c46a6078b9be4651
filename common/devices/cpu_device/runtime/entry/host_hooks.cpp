// The calls that -fsanitize=thread puts before every load and store of host code. ThreadSanitizer's
// own library is never linked: these take its place.
#include <cstring>

#include "checks/access.hpp"
#include "checks/host_signals.hpp"
#include "state/variables.hpp"

namespace cpu_device::detail {
namespace {

__attribute__((always_inline)) inline void check_host(const void* pointer, std::size_t bytes,
                                                      bool is_write, const void* instruction) {
  const auto address = reinterpret_cast<std::uintptr_t>(pointer);
  if (!is_write && has_host_signals) note_host_read(address, bytes);
  if (slot_owner(address) == nullptr && !has_registered_memory && !may_be_stand_in(address) &&
      host_function_footprint == nullptr) {
    return;
  }
  examine_host_access({{bytes, is_write}, address, instruction});
}

}  // namespace
}  // namespace cpu_device::detail

using namespace cpu_device::detail;

#define CALLER __builtin_return_address(0)
#define DEFINE_HOOKS(bytes, verb, is_write)                                            \
  void __tsan_##verb##bytes(const void* p) { check_host(p, bytes, is_write, CALLER); } \
  void __tsan_unaligned_##verb##bytes(const void* p) { check_host(p, bytes, is_write, CALLER); }
#define DEFINE_BOTH_HOOKS(bytes) DEFINE_HOOKS(bytes, read, false) DEFINE_HOOKS(bytes, write, true)

extern "C" {

DEFINE_BOTH_HOOKS(1)
DEFINE_BOTH_HOOKS(2)
DEFINE_BOTH_HOOKS(4)
DEFINE_BOTH_HOOKS(8)
DEFINE_BOTH_HOOKS(16)

void __tsan_init() {}
void __tsan_vptr_read(void**) {}
void __tsan_vptr_update(void**, void*) {}
void __tsan_func_entry(void*) {}
void __tsan_func_exit() {}
void __tsan_ignore_thread_begin() {}
void __tsan_ignore_thread_end() {}

// The compiler points the user's memcpy, memmove and memset here. Newer clangs do so themselves.
void* __tsan_memmove(void* to, const void* from, std::size_t bytes) {
  if (bytes == 0) return to;
  check_host(from, bytes, false, CALLER);
  check_host(to, bytes, true, CALLER);
  return std::memmove(to, from, bytes);
}
void* __tsan_memcpy(void* to, const void* from, std::size_t bytes)
    __attribute__((alias("__tsan_memmove")));
void* cpu_device_memmove(void* to, const void* from, std::size_t bytes)
    __attribute__((alias("__tsan_memmove")));
void* cpu_device_memcpy(void* to, const void* from, std::size_t bytes)
    __attribute__((alias("__tsan_memmove")));

void* __tsan_memset(void* to, int value, std::size_t bytes) {
  if (bytes != 0) check_host(to, bytes, true, CALLER);
  return std::memset(to, value, bytes);
}
void* cpu_device_memset(void* to, int value, std::size_t bytes)
    __attribute__((alias("__tsan_memset")));

}  // extern "C"
