#include "checks/recent_writes.hpp"

#include <algorithm>
#include <array>

namespace cpu_device::detail {
namespace {

constexpr std::size_t longest_noted_write = 32;

struct WordWrite {
  std::atomic<std::uintptr_t> word;
  std::atomic<const void*> instruction;
};

WordWrite& last_write_of(std::uintptr_t word) {
  static std::array<WordWrite, 1024> writes;
  return writes[word % writes.size()];
}

}  // namespace

std::atomic<std::uintptr_t> watched_stack_begin{0};

void note_stack_write(std::uintptr_t address, std::size_t bytes, const void* instruction) {
  const std::uintptr_t end = address + std::min(bytes, longest_noted_write);
  for (std::uintptr_t word = address / 4; word * 4 < end; ++word) {
    last_write_of(word).word.store(word, std::memory_order_relaxed);
    last_write_of(word).instruction.store(instruction, std::memory_order_relaxed);
  }
}

std::optional<sys::Stack> last_writer_of(const void* variable) {
  const std::uintptr_t word = reinterpret_cast<std::uintptr_t>(variable) / 4;
  if (last_write_of(word).word != word) return std::nullopt;
  const sys::Stack writer = sys::Stack::of(last_write_of(word).instruction);
  return writer.user_line().empty() ? std::nullopt : std::optional(writer);
}

}  // namespace cpu_device::detail
