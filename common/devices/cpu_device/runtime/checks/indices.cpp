#include "indices.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/findings.hpp"
#include "kernels/faults.hpp"
#include "kernels/threads.hpp"

namespace cpu_device::detail {
namespace {

// What -fsanitize=bounds records of a type, and of a subscript.
struct TypeRecord {
  std::uint16_t kind;
  std::uint16_t bits_shift_and_sign;  // of an integer: log2(bits) * 2 + is_signed
  char first_letter;                  // of its quoted name
};
struct Subscript {
  const char* file;
  unsigned line, column;
  const TypeRecord* array;
  const TypeRecord* index;
};

struct BadIndex {
  const void* instruction;
  sys::Stack where;
  std::string detail;
};

auto& deferred_indices = *new std::vector<BadIndex>;

std::string spell_index(const TypeRecord& type, std::uint64_t bits) {
  const int spare_bits = std::max(0, 64 - (1 << type.bits_shift_and_sign / 2));
  bits <<= spare_bits;
  return type.bits_shift_and_sign % 2 != 0
             ? std::to_string(static_cast<std::int64_t>(bits) >> spare_bits)
             : std::to_string(bits >> spare_bits);
}

template <typename Describe>
void defer_report(const void* instruction, Describe describe_overrun) {
  if (is_first_occurrence(Check::array_index, instruction)) {
    catch_kernel_crashes();  // a write may wreck the thread's stack
    deferred_indices.push_back(
        {instruction, stack_here(), describe_thread() + " " + describe_overrun()});
  } else if (std::any_of(
                 deferred_indices.begin(), deferred_indices.end(),
                 [&](const BadIndex& deferred) { return deferred.instruction == instruction; })) {
    report_bad_indices();  // its first access is over
  }
}

}  // namespace

void note_overrun(bool is_write, const void* instruction) {
  defer_report(instruction, [&] {
    return fmt::format("{} beyond an array or variable of its own", is_write ? "wrote" : "read");
  });
}

void forget_bad_indices() { deferred_indices.clear(); }

void report_bad_indices() {
  for (const BadIndex& deferred : deferred_indices) {
    report(Check::array_index, deferred.where, "index outside its array", deferred.detail);
  }
  forget_bad_indices();
}

extern "C" void __ubsan_handle_out_of_bounds(const void* subscript, std::uint64_t index) {
  if (running_kernel == nullptr) return;
  const auto& types = *static_cast<const Subscript*>(subscript);
  defer_report(__builtin_return_address(0), [&] {
    return fmt::format(
        "used index {} in an array of type {}; each index must stay within its own dimension",
        spell_index(*types.index, index), &types.array->first_letter);
  });
}

}  // namespace cpu_device::detail
