// A kernel's accesses to global and constant memory.
#include <fmt/core.h>

#include "access_reports.hpp"
#include "plain_access.hpp"
#include "races.hpp"
#include "shadow.hpp"
#include "thread_work.hpp"
#include "traffic.hpp"

namespace cpu_device::detail {
namespace {

// A wide load or store that starts among a row's pixels may spill into that row's padding.
bool is_among_pixels(const Access& access, const Allocation& allocation) {
  if (allocation.pitch_bytes == 0 || allocation.row_bytes == allocation.pitch_bytes) return true;
  const std::size_t column = (access.address - allocation.base) % allocation.pitch_bytes;
  if (column + access.bytes <= allocation.row_bytes) return true;
  const bool is_vector =
      access.bytes <= 16 && (access.bytes & (access.bytes - 1)) == 0 && column % access.bytes == 0;
  if (is_vector && column < allocation.row_bytes) return true;
  report_access(Check::padding, access, "of row padding", [&] {
    return fmt::format("{}; rows hold {} bytes and the pitch is {}",
                       describe_bytes(access.address, access.bytes, allocation),
                       allocation.row_bytes, allocation.pitch_bytes);
  });
  return false;
}

void check_written(Access access, const Allocation& allocation) {
  // A block of CUB's scan also reads the totals of blocks before the first, and discards them.
  if (running.line->is_in_thrust_or_cub && access.is_atomic && !access.is_write) return;
  if (!allocation.is_on_device() || access.may_be_unwritten ||
      is_partly_written(access, allocation, written_flags(allocation.base))) {
    return;
  }
  access.is_write = false;  // an atomic reads first
  if (allocation.consumed.overlap({access.address, access.address + access.bytes})) {
    report_access(Check::fft_consumed, access, "of an input that C2R consumed",
                  [&] { return target_of(access, allocation) + consumed_suffix(allocation); });
  } else {
    report_access(Check::uninitialized, access, "of memory that nothing wrote", [&] {
      return target_of(access, allocation) +
             ". Upload to it or clear it first, and check that the size of that copy is in bytes";
    });
  }
}

void examine_in(const Access& access, const Allocation& allocation) {
  if (!running_launch.is_checked) return;
  if (!is_inside(access, allocation) || !is_among_pixels(access, allocation)) {
    return mark_without_checking(access);
  }
  if (access.is_write && allocation.space == Space::constant) {
    report_access(Check::out_of_bounds, access, "to constant memory",
                  [&] { return target_of(access, allocation) + "; only the host can set it"; });
  }
  if (!access.is_write || (access.is_update && !access.is_exchange))
    check_written(access, allocation);
  if (access.is_write || !allocation.is_on_device()) {
    mark_written(allocation, access.address, access.bytes);
  }
  check_races(access, allocation, nullptr);
}

const Allocation& owner_or_stop(const Access& access) {
  const Allocation* allocation = owner_of(access.address);
  if (allocation == nullptr) stop_at_wild_address(access);
  return *allocation;
}

// The row, or the whole allocation, around `address` that a kernel may write. It may be empty.
Ranges::Range writable_range(std::uintptr_t address) {
  const Allocation* owner = slot_owner(address);
  if (owner == nullptr || !owner->live || owner->space == Space::constant ||
      !owner->holds(address, 1)) {
    return {0, 0};
  }
  if (owner->pitch_bytes == 0) return {owner->base, owner->base + owner->bytes};
  const std::uintptr_t row = address - (address - owner->base) % owner->pitch_bytes;
  return {row, row + owner->row_bytes};
}

// Only bytes inside a live allocation, and outside its padding, are ever flagged as written. So a
// read of such bytes needs no look at the allocation.
class PlainGlobalAccess {
 public:
  explicit PlainGlobalAccess(const WarpAccess& access)
      : bytes_(access.kind.bytes), is_write_(access.kind.is_write) {}

  // Null unless these bytes may be used, and lie in one page.
  __attribute__((always_inline)) Marks* page_for(std::uintptr_t address, std::size_t bytes) {
    if ((address & (bytes_ - 1)) != 0) return nullptr;
    if (page_ == nullptr || address - page_->base >= shadow_page_bytes) {
      if (address - arena_base >= arena_bytes) return nullptr;
      page_ = &shadow_page(address);
    }
    if (address - page_->base + bytes > shadow_page_bytes) return nullptr;
    if (!is_write_) return are_all_written(written_flags(address), bytes) ? page_ : nullptr;
    const auto fits = [&] {
      return address >= writable_.begin && address + bytes <= writable_.end;
    };
    if (!fits()) writable_ = writable_range(address);
    return fits() ? page_ : nullptr;
  }

 private:
  std::size_t bytes_;
  bool is_write_;
  Marks* page_ = nullptr;
  Ranges::Range writable_{0, 0};
};

__attribute__((flatten)) Lanes accept_plain_global(const WarpAccess& access) {
  PlainGlobalAccess memory(access);
  return accept_plain(
      access,
      [&](std::uintptr_t address, std::size_t bytes) { return memory.page_for(address, bytes); },
      written_flags);
}

bool accept_texel_read(const Access& access) {
  if (!running_launch.is_checked || access.is_write || access.address - arena_base >= arena_bytes ||
      (access.address & (access.bytes - 1)) != 0 ||
      !are_all_written(written_flags(access.address), access.bytes)) {
    return false;
  }
  const Mark mine = make_mark(launch_order.now, running.thread, site_of(*running.line), false);
  return mark_if_ordered(shadow_page(access.address), access.address, access.bytes, false, mine,
                         *running.block);
}

// A slot is mapped from end to end, so nothing in one can harm the program.
CPU_DEVICE_VECTORIZED Lanes accept_unchecked(const WarpAccess& access) {
  const std::uintptr_t first = access.addresses[first_lane(access.lanes)];
  const std::uintptr_t allowed = ((std::uintptr_t{1} << granule_shift) - 1) & -access.kind.bytes;
  const std::uintptr_t granule = (first - arena_base) >> granule_shift << granule_shift;
  std::uintptr_t strays = 0;
  for (const std::uintptr_t address : access.addresses) strays |= (address - arena_base) ^ granule;
  if ((strays & ~allowed) == 0 && slot_owner(first) != nullptr) return access.lanes;
  Lanes accepted = 0;
  for_each_lane(access.lanes, [&](int lane) {
    const std::uintptr_t address = access.addresses[lane];
    const bool is_fine = slot_owner(address) != nullptr && (address & (access.kind.bytes - 1)) == 0;
    accepted |= Lanes{is_fine} << lane;
  });
  return accepted;
}

}  // namespace

Lanes accept_global(WarpAccess& access) {
  count_global_request(access);
  if (counting_thread_work) count_warp_work(access, Space::device);
  if (!running_launch.is_checked) return accept_unchecked(access);
  if (running_launch.uses.atomics) match_reads_with_atomics(access);
  if (access.kind.is_atomic) return 0;
  return accept_plain_global(access);
}

std::byte* examine_global(const Access& access) {
  const Allocation& allocation = owner_or_stop(access);
  if ((access.address & (access.bytes - 1)) != 0) stop_at_misaligned(access, &allocation);
  examine_in(access, allocation);
  return static_cast<std::byte*>(pointer_to(access.address));
}

bool examine_lane_access(std::uintptr_t address, std::size_t bytes, const void* written) {
  const Access access{{bytes, written != nullptr}, address, running.instruction, written};
  const bool is_plain = accept_texel_read(access);
  if (!is_plain) examine_in(access, owner_or_stop(access));
  count_texel(access);
  if (counting_thread_work) count_texel_work(access);
  if (is_plain || access.is_write || !running_launch.is_checked) return true;
  const Allocation& owner = owner_or_stop(access);
  return !owner.live || !owner.is_on_device() || !owner.holds(address, bytes) ||
         std::memchr(written_flags(address), never_written, bytes) == nullptr;
}

}  // namespace cpu_device::detail
