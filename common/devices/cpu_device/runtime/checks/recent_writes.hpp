// Which line of host code last wrote a local variable, so that a finding about an argument can
// stand where the argument was set. Only the stack around the latest call of the runtime is
// watched.
#pragma once

#include <atomic>
#include <cstdint>
#include <optional>
#include <sys/stack.hpp>

namespace cpu_device::detail {

constexpr std::size_t watched_stack_bytes = 64 << 10;
extern std::atomic<std::uintptr_t> watched_stack_begin;

inline void watch_this_stack() {
  const auto frame = reinterpret_cast<std::uintptr_t>(__builtin_frame_address(0));
  watched_stack_begin.store(frame - watched_stack_bytes / 2, std::memory_order_relaxed);
}

inline bool is_on_watched_stack(std::uintptr_t address) {
  return address - watched_stack_begin.load(std::memory_order_relaxed) < watched_stack_bytes;
}

void note_stack_write(std::uintptr_t address, std::size_t bytes, const void* instruction);

// Nothing unless it was a line of the user's.
std::optional<sys::Stack> last_writer_of(const void* variable);

}  // namespace cpu_device::detail
