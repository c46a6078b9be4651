#include "indices.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/findings.hpp"
#include "running.hpp"

namespace cpu_device::detail {
namespace {

struct BadIndex {
  const void* instruction;
  std::string place;
  std::string detail;
};
auto& deferred_indices = *new std::vector<BadIndex>;

template <typename Describe>
void defer_report(Describe describe_overrun) {
  if (!running_launch.is_checked) return;
  const auto is_this = [](const BadIndex& bad) { return bad.instruction == running.instruction; };
  if (is_first_occurrence(Check::array_index, running.instruction)) {
    deferred_indices.push_back(
        {running.instruction, kernel_place(), describe_thread() + " " + describe_overrun()});
  } else if (std::any_of(deferred_indices.begin(), deferred_indices.end(), is_this)) {
    report_bad_indices();  // its first access is over
  }
}

}  // namespace

void note_bad_index(std::int64_t index, std::string_view array_type) {
  defer_report([&] {
    return fmt::format(
        "used index {} in an array of type {}; each index must stay within its own dimension",
        index, array_type);
  });
}

void note_overrun(bool is_write) {
  defer_report([&] {
    return fmt::format("{} beyond an array or variable of its own", is_write ? "wrote" : "read");
  });
}

void note_array_overrun(bool is_write, std::int64_t first_byte, std::size_t bytes,
                        std::string_view name, std::size_t array_bytes) {
  defer_report([&] {
    return fmt::format(
        "{} bytes {} to {} of {} ({} bytes) through a pointer. A pointer must stay within the "
        "array that it was made from; make the array larger, or test the index",
        is_write ? "wrote" : "read", first_byte, first_byte + static_cast<std::int64_t>(bytes) - 1,
        name.empty() ? "a local array" : fmt::format("the local array '{}'", name), array_bytes);
  });
}

bool has_bad_indices() { return !deferred_indices.empty(); }

void forget_bad_indices() {
  if (!deferred_indices.empty()) deferred_indices.clear();
}

void report_bad_indices() {
  for (const BadIndex& deferred : deferred_indices) {
    report(Check::array_index, deferred.place, "index outside its array", deferred.detail);
  }
  forget_bad_indices();
}

}  // namespace cpu_device::detail
