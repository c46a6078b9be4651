// The calls that -fsanitize=thread puts before every load and store of host code. ThreadSanitizer's
// own library is never linked: these take its place.
#include "checks/host_access.hpp"

using namespace cpu_device::detail;

#define DEFINE_HOOK(name, bytes, use) \
  void __tsan_##name##bytes(const void* p) { check_host(p, bytes, use, CPU_DEVICE_CALLER); }
#define DEFINE_HOOKS(bytes)                         \
  DEFINE_HOOK(read, bytes, HostUse::read)           \
  DEFINE_HOOK(write, bytes, HostUse::write)         \
  DEFINE_HOOK(unaligned_read, bytes, HostUse::read) \
  DEFINE_HOOK(unaligned_write, bytes, HostUse::write)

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
