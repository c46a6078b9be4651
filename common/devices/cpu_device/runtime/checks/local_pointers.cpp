#include "local_pointers.hpp"

#include <fmt/core.h>

#include <map>
#include <tuple>
#include <vector>

#include "core/findings.hpp"
#include "indices.hpp"

namespace cpu_device::detail {
namespace {

// Every thread has its variables at the same addresses, so few tags are ever needed.
auto& tagged_arrays = *new std::vector<LocalArray>(1);
auto& array_tags =
    *new std::map<std::tuple<std::uintptr_t, std::size_t, const void*>, std::uintptr_t>;

// Null if it has no tag, or has strayed so far that its upper bits are no tag.
const LocalArray* array_of(std::uintptr_t address) {
  const std::size_t number = tag_of(address) >> tag_shift;
  return number != 0 && number < tagged_arrays.size() ? &tagged_arrays[number] : nullptr;
}

bool lies_within(const LocalArray& array, std::uintptr_t address, std::size_t bytes) {
  return bytes <= array.bytes && address - tag_of(address) - array.begin <= array.bytes - bytes;
}

}  // namespace

std::uintptr_t tag_for(const LocalArray& array) {
  const LocalArray* const outer = array_of(array.begin);
  if (outer != nullptr && !(array.is_member && lies_within(*outer, array.begin, array.bytes)))
    return tag_of(array.begin);
  const std::uintptr_t begin = array.begin - tag_of(array.begin);
  std::uintptr_t& tag = array_tags[{begin, array.bytes, array.name}];
  if (tag == 0 && tagged_arrays.size() <= UINT16_MAX) {
    tag = tagged_arrays.size() << tag_shift;
    tagged_arrays.push_back({begin, array.bytes, array.name, array.is_member});
  }
  return tag;
}

CPU_DEVICE_VECTORIZED void accept_tagged(WarpAccess& access) {
  const LocalArray* const array = array_of(access.addresses[0]);
  if (array == nullptr) return;
  const std::uintptr_t tag = tag_of(access.addresses[0]);
  const std::uintptr_t last = array->bytes - access.kind.bytes;
  std::uintptr_t margins = 0;
  for (const std::uintptr_t address : access.addresses) {
    const std::uintptr_t offset = address - tag - array->begin;
    margins |= offset | (last - offset);
  }
  if (static_cast<std::intptr_t>(margins) < 0) return;
  for (std::uintptr_t& address : access.addresses) address -= tag;
}

std::uintptr_t examine_tagged(std::uintptr_t address, const AccessKind& kind) {
  const LocalArray* const array = array_of(address);
  if (array == nullptr) return address;
  const std::uintptr_t bare = address - tag_of(address);
  if (!lies_within(*array, address, kind.bytes)) {
    note_array_overrun(kind.is_write, static_cast<std::int64_t>(bare - array->begin), kind.bytes,
                       *array->name, array->bytes);
  }
  return bare;
}

void report_returned_local(std::string_view name, bool is_reference) {
  if (!running_launch.is_checked ||
      !is_first_occurrence(Check::use_after_free, running.instruction))
    return;
  report(
      Check::use_after_free, kernel_place(),
      fmt::format("return of a {} to a local variable", is_reference ? "reference" : "pointer"),
      fmt::format("{} returned the address of {}, which ceases to exist when the function "
                  "returns. {}",
                  describe_thread(),
                  name.empty() ? "a temporary value" : fmt::format("the local variable '{}'", name),
                  is_reference ? "Remove the & from the function's type, so that it returns a copy"
                               : "Return a value or a struct, or let the caller pass the memory"));
}

}  // namespace cpu_device::detail
