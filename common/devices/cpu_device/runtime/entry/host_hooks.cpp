// The calls that -fsanitize=thread puts before every load and store of host code. ThreadSanitizer's
// own library is never linked: these take its place.
#include "checks/host_access.hpp"

using namespace cpu_device::detail;

namespace {

void check_volatile_read(const void* pointer, std::size_t bytes, const void* instruction) {
  note_volatile_read(reinterpret_cast<std::uintptr_t>(pointer));
  check_host(pointer, bytes, HostUse::read, instruction, true);
}

}  // namespace

#define DEFINE_HOOKS_OF(alignment, bytes)                          \
  void __tsan_##alignment##read##bytes(const void* p) {            \
    check_host(p, bytes, HostUse::read, CPU_DEVICE_CALLER);        \
  }                                                                \
  void __tsan_##alignment##write##bytes(const void* p) {           \
    check_host(p, bytes, HostUse::write, CPU_DEVICE_CALLER);       \
  }                                                                \
  void __tsan_##alignment##volatile_read##bytes(const void* p) {   \
    check_volatile_read(p, bytes, CPU_DEVICE_CALLER);              \
  }                                                                \
  void __tsan_##alignment##volatile_write##bytes(const void* p) {  \
    check_host(p, bytes, HostUse::write, CPU_DEVICE_CALLER, true); \
  }
#define DEFINE_HOOKS(bytes) DEFINE_HOOKS_OF(, bytes) DEFINE_HOOKS_OF(unaligned_, bytes)

extern "C" {

DEFINE_HOOKS(1)
DEFINE_HOOKS(2)
DEFINE_HOOKS(4)
DEFINE_HOOKS(8)
DEFINE_HOOKS(16)

void __tsan_init() {}
void __tsan_vptr_read(void**) {}
void __tsan_vptr_update(void**, void*) {}
void __tsan_func_entry(void*) {}
void __tsan_func_exit() {}
void __tsan_ignore_thread_begin() {}
void __tsan_ignore_thread_end() {}

}  // extern "C"
