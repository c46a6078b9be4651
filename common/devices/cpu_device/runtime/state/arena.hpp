// The device's memory: one reserved address range, and what is known of every byte in it.
//
// Each allocation gets a slot of whole granules, with empty space on both sides. A stray access
// therefore lands in the slot of the allocation it strayed from, and harms nothing. Addresses are
// not used again until the whole range has been, so a dangling pointer is recognised. Pages that
// nobody touches cost nothing.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <functional>
#include <string>

#include "core/call.hpp"
#include "core/properties.hpp"
#include "core/ranges.hpp"

namespace cpu_device::detail {

enum class Space { device, constant, shared, pinned, managed, registered };

struct Allocation {
  std::uintptr_t base = 0;
  std::size_t bytes = 0;
  std::size_t pitch_bytes = 0;  // 0 when not pitched
  std::size_t row_bytes = 0;
  mutable bool has_written_padding = false;  // a copy or a memset has covered whole pitches
  Space space = Space::device;
  bool live = true;
  bool is_array = false;
  unsigned host_flags = 0;   // of cudaHostAlloc
  bool is_in_graph = false;  // a graph keeps its addresses, and allocates it at each launch
  bool is_stream_ordered = false;
  cudaMemPool_t pool = nullptr;    // unless a graph allocates it
  const char* variable = nullptr;  // its name, if it is one; "" for dynamic shared memory
  const void* image = nullptr;     // a variable's first value
  Origin origin;
  sys::Stack freed_at;
  Ranges consumed;  // the input of the latest complex-to-real transform
  sys::Stack consumed_at;
  std::size_t first_granule = 0;
  std::size_t granules = 0;

  // Out of the host's reach.
  bool is_on_device() const { return space <= Space::shared; }

  bool is_padding(std::uintptr_t address) const {
    return pitch_bytes != 0 && (address - base) % pitch_bytes >= row_bytes;
  }
  bool is_written_padding(std::uintptr_t address) const {
    return has_written_padding && is_padding(address);
  }

  bool holds(std::uintptr_t address, std::size_t count) const {
    return address - base <= bytes && count <= bytes - (address - base);
  }
};

constexpr std::size_t arena_bytes = std::size_t{128} << 30;
// Unused addresses below the arena, where an offset that overflowed 32 bits lands.
constexpr std::size_t arena_lead_bytes = std::size_t{4} << 30;
constexpr int granule_shift = 18;

extern const std::uintptr_t arena_base;
extern Allocation* granule_owners[arena_bytes >> granule_shift];

// The allocation, live or freed, whose slot holds `address`.
inline Allocation* slot_owner(std::uintptr_t address) {
  const std::uintptr_t offset = address - arena_base;
  return offset < arena_bytes ? granule_owners[offset >> granule_shift] : nullptr;
}
inline Allocation* slot_owner(const void* pointer) {
  return slot_owner(reinterpret_cast<std::uintptr_t>(pointer));
}

// Registered memory lies outside the arena.
extern std::atomic<bool> has_registered_memory;
Allocation* registered_owner(std::uintptr_t address);

inline Allocation* owner_of(std::uintptr_t address) {
  Allocation* owner = slot_owner(address);
  return owner == nullptr && has_registered_memory ? registered_owner(address) : owner;
}

// Null unless `pointer` is inside an allocation that has not been freed.
inline const Allocation* live_holder(const void* pointer) {
  const auto address = reinterpret_cast<std::uintptr_t>(pointer);
  const Allocation* owner = owner_of(address);
  return owner != nullptr && owner->live && owner->holds(address, 1) ? owner : nullptr;
}

// Whether it is in the arena, its lead or its flags.
inline bool is_reserved(std::uintptr_t address) {
  return address - (arena_base - arena_lead_bytes) < arena_lead_bytes + 2 * arena_bytes;
}

inline void* pointer_to(std::uintptr_t address) {
  return reinterpret_cast<void*>(address);  // NOLINT(performance-no-int-to-ptr)
}

// One flag for each byte of the arena: 1 once anything has written it, and never for padding.
inline std::uint8_t* written_flags(std::uintptr_t address) {
  return static_cast<std::uint8_t*>(pointer_to(address + arena_bytes));
}

// Refuses with cudaErrorMemoryAllocation when there is no room.
Allocation& allocate(Space space, std::size_t bytes);
extern std::size_t largest_allocation_bytes;  // so far, registered memory included
Allocation& register_memory(std::uintptr_t base, std::size_t bytes);
void release(Allocation& allocation);
void allocate_again(Allocation& released);  // one that is_in_graph

// Calls visit(address, bytes) for each part of these bytes that is not padding.
template <typename Visit>
void for_each_pixel_run(const Allocation& allocation, std::uintptr_t address, std::size_t bytes,
                        Visit visit) {
  if (allocation.pitch_bytes == 0) return visit(address, bytes);
  const std::uintptr_t end = address + bytes;
  for (std::uintptr_t row = address - (address - allocation.base) % allocation.pitch_bytes;
       row < end; row += allocation.pitch_bytes) {
    const std::uintptr_t first = std::max(row, address);
    const std::uintptr_t last = std::min(row + allocation.row_bytes, end);
    if (first < last) visit(first, last - first);
  }
}

inline void mark_written(const Allocation& allocation, std::uintptr_t address, std::size_t bytes) {
  if (allocation.granules == 0) return;  // it lies outside the arena
  allocation.has_written_padding |= bytes >= allocation.pitch_bytes;
  for_each_pixel_run(allocation, address, bytes, [](std::uintptr_t first, std::size_t count) {
    std::memset(written_flags(first), 1, count);
  });
}

void for_each_live_allocation(const std::function<void(Allocation&)>& visit);
std::size_t device_bytes_in_use();

// "a cudaMalloc allocation of 629 bytes (line 12)"
std::string describe(const Allocation& allocation);

// "bytes 4 to 7 of row 2", and the same followed by "of" and the allocation.
std::string describe_bytes(std::uintptr_t address, std::size_t bytes, const Allocation& allocation);
std::string describe_target(std::uintptr_t address, std::size_t bytes,
                            const Allocation& allocation);

// Says who consumed these bytes, and what to do about it.
std::string consumed_suffix(const Allocation& allocation);

// " (line 12)", or nothing when the stack has no line of the user's.
std::string line_suffix(const std::string& place);
inline std::string line_suffix(const sys::Stack& stack) { return line_suffix(stack.user_line()); }

}  // namespace cpu_device::detail
