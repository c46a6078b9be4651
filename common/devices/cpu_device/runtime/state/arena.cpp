#include "state/arena.hpp"

#include <fmt/core.h>
#include <sys/mman.h>

#include <algorithm>
#include <list>
#include <set>

#include "core/findings.hpp"

namespace cpu_device::detail {
namespace {

constexpr std::size_t granule_bytes = std::size_t{1} << granule_shift;
constexpr std::size_t granule_count = arena_bytes >> granule_shift;
constexpr std::size_t margin_bytes = granule_bytes / 2;

std::size_t next_granule = 0;
std::size_t bytes_in_use = 0;

struct ByAddress {
  bool operator()(const Allocation* a, const Allocation* b) const { return a->base < b->base; }
};

auto& live_allocations = *new std::set<Allocation*, ByAddress>;

auto& registered_ranges = *new std::list<Allocation>;

std::uintptr_t reserve_arena_and_flags() {
  const std::size_t bytes = arena_lead_bytes + 2 * arena_bytes;
  void* range = mmap(nullptr, bytes, PROT_READ | PROT_WRITE,
                     MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (range == MAP_FAILED) {
    refuse_program(
        "cannot reserve 260 GiB of addresses (not memory). Lift `ulimit -v`, and check that "
        "vm.overcommit_memory is not 2");
  }
  mprotect(range, arena_lead_bytes + arena_bytes, PROT_NONE);  // until a slot is handed out
  madvise(range, bytes, MADV_NOHUGEPAGE);  // else each small allocation costs 2 MiB
  madvise(range, bytes, MADV_DONTDUMP);
  return reinterpret_cast<std::uintptr_t>(range) + arena_lead_bytes;
}

// The next run of `wanted` granules with nothing alive in it, going round once.
std::size_t find_room(std::size_t wanted) {
  std::size_t run = 0;
  for (std::size_t step = 0; step < granule_count + wanted; ++step) {
    const std::size_t granule = (next_granule + step) % granule_count;
    if (granule == 0) run = 0;
    const Allocation* owner = granule_owners[granule];
    run = owner != nullptr && (owner->live || owner->is_in_graph) ? 0 : run + 1;
    if (run == wanted) return granule + 1 - wanted;
  }
  throw Refusal{cudaErrorMemoryAllocation, "the CPU device has no room for more allocations"};
}

void forget_freed_owner(std::size_t granule) {
  const Allocation* owner = granule_owners[granule];
  if (owner == nullptr) return;
  std::fill_n(granule_owners + owner->first_granule, owner->granules, nullptr);
  delete owner;
}

}  // namespace

const std::uintptr_t arena_base = reserve_arena_and_flags();
Allocation* granule_owners[granule_count];

std::size_t largest_allocation_bytes = 0;

Allocation& allocate(Space space, std::size_t bytes) {
  const std::size_t room = device_memory_bytes - (space == Space::device ? bytes_in_use : 0);
  if (bytes > room) {
    throw Refusal{cudaErrorMemoryAllocation,
                  fmt::format("{} bytes were asked for and {} are free", bytes, room)};
  }
  // An offset counted in bytes but added to a float4* overshoots sixteenfold.
  const std::size_t overshoot =
      std::min(16 * std::max<std::size_t>(bytes, 1), std::size_t{1} << 28);
  const std::size_t granules = (bytes + overshoot + margin_bytes) / granule_bytes + 1;
  const std::size_t first = find_room(granules);
  mprotect(pointer_to(arena_base + first * granule_bytes), granules * granule_bytes,
           PROT_READ | PROT_WRITE);
  auto* allocation = new Allocation;
  allocation->base = arena_base + first * granule_bytes + margin_bytes;
  allocation->bytes = bytes;
  allocation->space = space;
  allocation->origin = {current_call()};
  allocation->first_granule = first;
  allocation->granules = granules;
  for (std::size_t granule = first; granule < first + granules; ++granule) {
    forget_freed_owner(granule);
    granule_owners[granule] = allocation;
  }
  next_granule = first + granules;
  if (space == Space::device) bytes_in_use += bytes;
  largest_allocation_bytes = std::max(largest_allocation_bytes, bytes);
  live_allocations.insert(allocation);
  return *allocation;
}

std::atomic<bool> has_registered_memory{false};

Allocation* registered_owner(std::uintptr_t address) {
  const std::lock_guard lock(runtime_mutex());
  for (Allocation& range : registered_ranges) {
    if (range.holds(address, 1)) return &range;
  }
  return nullptr;
}

Allocation& register_memory(std::uintptr_t base, std::size_t bytes) {
  for (const Allocation& other : registered_ranges) {
    if (base >= other.base + other.bytes || other.base >= base + bytes) continue;
    throw Refusal{cudaErrorHostMemoryAlreadyRegistered, "it overlaps " + describe(other)};
  }
  Allocation& range = registered_ranges.emplace_back();
  range.base = base;
  range.bytes = bytes;
  range.space = Space::registered;
  range.origin = {current_call()};
  live_allocations.insert(&range);
  has_registered_memory = true;
  return range;
  largest_allocation_bytes = std::max(largest_allocation_bytes, bytes);
}

void release(Allocation& allocation) {
  live_allocations.erase(&allocation);
  if (allocation.space == Space::registered) {
    registered_ranges.remove_if([&](const Allocation& range) { return &range == &allocation; });
    has_registered_memory = !registered_ranges.empty();
    return;
  }
  allocation.live = false;
  allocation.freed_at = current_call().stack;
  if (allocation.space == Space::device) bytes_in_use -= allocation.bytes;
  const std::uintptr_t slot = arena_base + allocation.first_granule * granule_bytes;
  madvise(pointer_to(slot), allocation.granules * granule_bytes, MADV_DONTNEED);
  madvise(written_flags(slot), allocation.granules * granule_bytes, MADV_DONTNEED);
}

void allocate_again(Allocation& released) {
  released.live = true;
  bytes_in_use += released.bytes;
  live_allocations.insert(&released);
}

void for_each_live_allocation(const std::function<void(Allocation&)>& visit) {
  const auto snapshot = live_allocations;  // `visit` may release
  for (Allocation* allocation : snapshot) visit(*allocation);
}

std::size_t device_bytes_in_use() { return bytes_in_use; }

}  // namespace cpu_device::detail
