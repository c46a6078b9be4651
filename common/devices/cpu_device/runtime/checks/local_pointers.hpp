// Pointers to a thread's own variables. One that was made from an array carries a tag in its upper
// bits, which stands for that array's bounds.
#pragma once

#include <cstdint>
#include <string_view>

#include "access.hpp"

namespace cpu_device::detail {

// An address here is an offset in the thread's local memory, with or without a tag.
struct LocalArray {
  std::uintptr_t begin;
  std::size_t bytes;
  const std::string_view* name;  // it lasts for ever, and may be empty
  bool is_member;                // of a struct
};

// What to add to the address of an element, without its old tag, to give it the array's bounds. An
// array that has a tag already keeps it, unless it is a member that lies within those bounds.
std::uintptr_t tag_for(const LocalArray& array);

// A pointer may stray below the start of local memory, so the tag is rounded.
constexpr int tag_shift = 40;
inline std::uintptr_t tag_of(std::uintptr_t address) {
  return (address + (std::uintptr_t{1} << (tag_shift - 1))) & std::uintptr_t{UINT16_MAX}
                                                                  << tag_shift;
}

// Takes the tag off the addresses, if they all have the same and are within its bounds.
void accept_tagged(WarpAccess& access);

// For the running lane. Reports an access outside the bounds, and returns the bare address.
std::uintptr_t examine_tagged(std::uintptr_t address, const AccessKind& kind);

// The running lane returns the address of a variable whose life then ends. It may have no name.
void report_returned_local(std::string_view name, bool is_reference);

}  // namespace cpu_device::detail
