// -fsanitize=thread also turns the host's atomics (std::atomic, shared_ptr, guards of statics) into
// calls. They may carry the signal of a stream's host function, or of a kernel.
#include <cstdint>

#include "checks/host_access.hpp"

namespace {

// A signal is sent before the store and heard after the load, so that none slips between.
template <typename T, typename Operation>
T checked_atomic(const volatile T* variable, bool is_read, bool is_write, const void* instruction,
                 Operation operation) {
  using cpu_device::detail::HostUse;
  const T* const pointer = const_cast<const T*>(variable);
  if (is_write) check_host(pointer, sizeof(T), HostUse::write, instruction, true);
  const T old = operation();
  if (is_read) check_host(pointer, sizeof(T), HostUse::read, instruction, true);
  return old;
}

}  // namespace

#define CHECKED(is_read, is_write, ...) \
  checked_atomic(p, is_read, is_write, CPU_DEVICE_CALLER, [&] { return __VA_ARGS__; })

// NOLINTBEGIN(bugprone-macro-parentheses): T is a type
#define DEFINE_UPDATE(bits, T, name, builtin)                        \
  T __tsan_atomic##bits##_##name(volatile T* p, T value, int) {      \
    return CHECKED(true, true, builtin(p, value, __ATOMIC_SEQ_CST)); \
  }

#define DEFINE_ATOMICS(bits, T)                                                                \
  T __tsan_atomic##bits##_load(const volatile T* p, int) {                                     \
    return CHECKED(true, false, __atomic_load_n(p, __ATOMIC_SEQ_CST));                         \
  }                                                                                            \
  void __tsan_atomic##bits##_store(volatile T* p, T value, int) {                              \
    CHECKED(false, true, __atomic_exchange_n(p, value, __ATOMIC_SEQ_CST));                     \
  }                                                                                            \
  DEFINE_UPDATE(bits, T, exchange, __atomic_exchange_n)                                        \
  DEFINE_UPDATE(bits, T, fetch_add, __atomic_fetch_add)                                        \
  DEFINE_UPDATE(bits, T, fetch_sub, __atomic_fetch_sub)                                        \
  DEFINE_UPDATE(bits, T, fetch_and, __atomic_fetch_and)                                        \
  DEFINE_UPDATE(bits, T, fetch_or, __atomic_fetch_or)                                          \
  DEFINE_UPDATE(bits, T, fetch_xor, __atomic_fetch_xor)                                        \
  T __tsan_atomic##bits##_compare_exchange_val(volatile T* p, T expected, T value, int, int) { \
    return CHECKED(true, true, __sync_val_compare_and_swap(p, expected, value));               \
  }                                                                                            \
  bool __tsan_atomic##bits##_compare_exchange_strong(volatile T* p, T* expected, T value, int, \
                                                     int) {                                    \
    const T wanted = *expected;                                                                \
    *expected = CHECKED(true, true, __sync_val_compare_and_swap(p, wanted, value));            \
    return *expected == wanted;                                                                \
  }                                                                                            \
  bool __tsan_atomic##bits##_compare_exchange_weak(volatile T* p, T* expected, T value, int,   \
                                                   int) {                                      \
    return __tsan_atomic##bits##_compare_exchange_strong(p, expected, value, 0, 0);            \
  }
// NOLINTEND(bugprone-macro-parentheses)

extern "C" {

DEFINE_ATOMICS(8, std::uint8_t)
DEFINE_ATOMICS(16, std::uint16_t)
DEFINE_ATOMICS(32, std::uint32_t)
DEFINE_ATOMICS(64, std::uint64_t)

void __tsan_atomic_thread_fence(int) { __atomic_thread_fence(__ATOMIC_SEQ_CST); }
void __tsan_atomic_signal_fence(int) { __atomic_signal_fence(__ATOMIC_SEQ_CST); }

}  // extern "C"
