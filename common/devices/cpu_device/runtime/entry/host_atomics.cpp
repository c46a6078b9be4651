// -fsanitize=thread also turns the host's atomics (std::atomic, shared_ptr, guards of statics) into
// calls. They are not checked, but may carry the signal of a stream's host function.
#include <cstdint>

#include "checks/host_signals.hpp"

using cpu_device::detail::note_host_atomic;

// NOLINTBEGIN(bugprone-macro-parentheses): T is a type
#define DEFINE_UPDATE(bits, T, name, builtin)                   \
  T __tsan_atomic##bits##_##name(volatile T* p, T value, int) { \
    note_host_atomic(p, sizeof(T), true, true);                 \
    return builtin(p, value, __ATOMIC_SEQ_CST);                 \
  }

#define DEFINE_ATOMICS(bits, T)                                                                \
  T __tsan_atomic##bits##_load(const volatile T* p, int) {                                     \
    note_host_atomic(p, sizeof(T), true, false);                                               \
    return __atomic_load_n(p, __ATOMIC_SEQ_CST);                                               \
  }                                                                                            \
  void __tsan_atomic##bits##_store(volatile T* p, T value, int) {                              \
    note_host_atomic(p, sizeof(T), false, true);                                               \
    __atomic_store_n(p, value, __ATOMIC_SEQ_CST);                                              \
  }                                                                                            \
  DEFINE_UPDATE(bits, T, exchange, __atomic_exchange_n)                                        \
  DEFINE_UPDATE(bits, T, fetch_add, __atomic_fetch_add)                                        \
  DEFINE_UPDATE(bits, T, fetch_sub, __atomic_fetch_sub)                                        \
  DEFINE_UPDATE(bits, T, fetch_and, __atomic_fetch_and)                                        \
  DEFINE_UPDATE(bits, T, fetch_or, __atomic_fetch_or)                                          \
  DEFINE_UPDATE(bits, T, fetch_xor, __atomic_fetch_xor)                                        \
  bool __tsan_atomic##bits##_compare_exchange_strong(volatile T* p, T* expected, T value, int, \
                                                     int) {                                    \
    note_host_atomic(p, sizeof(T), true, true);                                                \
    return __atomic_compare_exchange_n(p, expected, value, false, __ATOMIC_SEQ_CST,            \
                                       __ATOMIC_SEQ_CST);                                      \
  }                                                                                            \
  bool __tsan_atomic##bits##_compare_exchange_weak(volatile T* p, T* expected, T value, int,   \
                                                   int) {                                      \
    return __tsan_atomic##bits##_compare_exchange_strong(p, expected, value, 0, 0);            \
  }                                                                                            \
  T __tsan_atomic##bits##_compare_exchange_val(volatile T* p, T expected, T value, int, int) { \
    note_host_atomic(p, sizeof(T), true, true);                                                \
    return __sync_val_compare_and_swap(p, expected, value);                                    \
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
