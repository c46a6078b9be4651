// The calls that -fsanitize=thread puts before every load and store. ThreadSanitizer's own library
// is never linked: these take its place.
#include <algorithm>
#include <cstring>

#include "access.hpp"
#include "indices.hpp"
#include "state/variables.hpp"
#include "shadow.hpp"
#include "traffic.hpp"

namespace cpu_device::detail {
namespace {

#define ALWAYS_INLINE __attribute__((always_inline)) inline

// Most accesses are reads of bytes that were written long ago, and no more need be known than that.
// Only bytes inside a live allocation, and outside its padding, are ever flagged as written.
template <std::size_t Bytes>
ALWAYS_INLINE bool accept_plain_read(std::uintptr_t address, const void* instruction) {
  if (address - arena_base >= arena_bytes) {
    return Bytes == sizeof(void*) && address != 0 && recent_reference(address) == address;
  }
  if (address % Bytes != 0) return false;
  static constexpr std::uint8_t ones[16] = {1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1};
  if (std::memcmp(written_flags(address), ones, Bytes) != 0) return false;
  const ShadowPage* page = recent_page(address);
  if (page == nullptr || !page->reads || counting_traffic) return false;
  const std::size_t first = page->index_of(address);
  const std::size_t count = Bytes >> page->shift;
  if (count == 0) return false;
  for (std::size_t i = first; page->writes && i < first + count; ++i) {
    if (!happens_before(page->writes[i])) return false;
  }
  for (Mark* mark = &page->reads[first]; mark < &page->reads[first + count]; ++mark) {
    if (time_of(*mark) != order.now && happens_before(*mark)) *mark = mark_now(instruction, false);
  }
  bytes_accessed += Bytes;
  return true;
}

__attribute__((noinline)) void examine(std::uintptr_t address, std::size_t bytes,
                                       std::size_t alignment, bool is_write,
                                       const void* instruction) {
  const Access access{address, bytes, alignment, is_write, false, instruction};
  running_kernel != nullptr ? examine_kernel_access(access) : examine_host_access(access);
}

ALWAYS_INLINE void check(const void* pointer, std::size_t bytes, std::size_t alignment,
                         bool is_write, const void* instruction) {
  const auto address = reinterpret_cast<std::uintptr_t>(pointer);
  if (is_on_thread_stack(address)) return;
  if (running_kernel == nullptr && slot_owner(address) == nullptr && !has_registered_memory &&
      host_function_footprint == nullptr) {
    return;
  }
  examine(address, bytes, alignment, is_write, instruction);
}

// Compilers use the 16-byte hooks for any type aligned to 8, so no more can be demanded here.
template <std::size_t Bytes>
ALWAYS_INLINE void check_sized(const void* pointer, bool is_write, const void* instruction) {
  if (is_write || running_kernel == nullptr ||
      !accept_plain_read<Bytes>(reinterpret_cast<std::uintptr_t>(pointer), instruction)) {
    check(pointer, Bytes, std::min<std::size_t>(Bytes, 8), is_write, instruction);
  }
}

// Old programs count on a warp moving in step through volatile accesses, and others spin on them.
void check_volatile(const void* pointer, std::size_t bytes, bool is_write,
                    const void* instruction) {
  const auto address = reinterpret_cast<std::uintptr_t>(pointer);
  const Allocation* allocation = running_kernel != nullptr ? owner_of(address) : nullptr;
  if (allocation == nullptr) return check(pointer, bytes, 1, is_write, instruction);
  let_others_run();
  acquire();
  const bool is_global = allocation->space != Space::shared;
  examine_kernel_access(
      {address, bytes, std::min<std::size_t>(bytes, 8), is_write, is_global, instruction});
}

}  // namespace

Bits begin_atomic(void* address, size_t bytes) {
  const auto at = reinterpret_cast<std::uintptr_t>(address);
  if (running_kernel != nullptr && !is_on_thread_stack(at)) {
    acquire();
    examine_kernel_access({at, bytes, bytes, true, true, __builtin_return_address(0), true});
  }
  Bits old = 0;
  std::memcpy(&old, address, bytes);
  return old;
}

// A thread whose atomics change nothing may be waiting for another.
void end_atomic(void* address, size_t bytes, Bits value) {
  static unsigned idle_count = 0;
  const bool is_idle = std::memcmp(address, &value, bytes) == 0;
  std::memcpy(address, &value, bytes);
  if (is_idle && running_kernel != nullptr && ++idle_count % 4096 == 0) let_others_run();
}

}  // namespace cpu_device::detail

using namespace cpu_device::detail;

#define CALLER __builtin_return_address(0)
#define DEFINE_HOOKS(bytes, verb, is_write)                                                    \
  void __tsan_##verb##bytes(const void* p) { check_sized<bytes>(p, is_write, CALLER); }        \
  void __tsan_unaligned_##verb##bytes(const void* p) { check(p, bytes, 1, is_write, CALLER); } \
  void __tsan_volatile_##verb##bytes(const void* p) {                                          \
    check_volatile(p, bytes, is_write, CALLER);                                                \
  }                                                                                            \
  void __tsan_unaligned_volatile_##verb##bytes(const void* p) {                                \
    check_volatile(p, bytes, is_write, CALLER);                                                \
  }
#define DEFINE_BOTH_HOOKS(bytes) DEFINE_HOOKS(bytes, read, false) DEFINE_HOOKS(bytes, write, true)

extern "C" {

DEFINE_BOTH_HOOKS(1)
DEFINE_BOTH_HOOKS(2)
DEFINE_BOTH_HOOKS(4)
DEFINE_BOTH_HOOKS(8)
DEFINE_BOTH_HOOKS(16)

void __tsan_read_range(const void* p, std::size_t bytes) { check(p, bytes, 1, false, CALLER); }
void __tsan_write_range(void* p, std::size_t bytes) { check(p, bytes, 1, true, CALLER); }

void __tsan_init() {}
void __tsan_vptr_read(void**) {}
void __tsan_vptr_update(void**, void*) {}
void __tsan_func_entry(void*) {}
void __tsan_func_exit() {}
void __tsan_ignore_thread_begin() {}
void __tsan_ignore_thread_end() {}

// -fsanitize=alignment knows each type's alignment, which the hooks above do not.
// -fsanitize=object-size makes the same call, and demands no alignment.
struct TypeCheck {
  const char* file;
  unsigned line, column;
  const void* type;
  unsigned char alignment_shift;
  enum : unsigned char { load, store, reference } kind;
};
void __ubsan_handle_type_mismatch_v1(const TypeCheck* what, std::uintptr_t address) {
  const std::size_t alignment = std::size_t{1} << what->alignment_shift;
  if (running_kernel == nullptr || what->kind > TypeCheck::reference) return;
  if (address % alignment == 0) return note_overrun(what->kind == TypeCheck::store, CALLER);
  stop_at_misaligned(
      {address, alignment, alignment, what->kind == TypeCheck::store, false, CALLER});
}

void cpu_device_check_copy(std::uintptr_t address, std::size_t alignment, std::size_t bytes,
                           std::size_t room_bytes, int is_write) {
  if (running_kernel == nullptr) return;
  if (bytes > room_bytes) note_overrun(is_write != 0, CALLER);
  if ((address & (alignment - 1)) == 0) return;
  stop_at_misaligned({address, alignment, alignment, is_write != 0, false, CALLER});
}

// The compiler points the user's memcpy, memmove and memset here. clang renames them likewise.
void* __tsan_memmove(void* to, const void* from, std::size_t bytes) {
  if (bytes == 0) return to;
  check(from, bytes, 1, false, CALLER);
  check(to, bytes, 1, true, CALLER);
  return std::memmove(to, from, bytes);
}
void* __tsan_memcpy(void* to, const void* from, std::size_t bytes)
    __attribute__((alias("__tsan_memmove")));
void* cpu_device_memmove(void* to, const void* from, std::size_t bytes)
    __attribute__((alias("__tsan_memmove")));
void* cpu_device_memcpy(void* to, const void* from, std::size_t bytes)
    __attribute__((alias("__tsan_memmove")));

void* __tsan_memset(void* to, int value, std::size_t bytes) {
  if (bytes != 0) check(to, bytes, 1, true, CALLER);
  return std::memset(to, value, bytes);
}
void* cpu_device_memset(void* to, int value, std::size_t bytes)
    __attribute__((alias("__tsan_memset")));

}  // extern "C"
