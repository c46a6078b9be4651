// From the addresses of a warp's lanes to the bytes that they mean, by way of the checks.
#pragma once

#include <optional>

#include "operations.hpp"

namespace cpu_device::detail::ptx {

// The detail of a load, a store or an atomic. The instruction's `immediate` is the address's
// offset.
struct MemoryOperation {
  AccessKind kind;
  std::optional<Window> window;  // none for a generic address
  bool releases = false;
  bool acquires = false;
  bool is_uncached_load = false;
  bool is_aggregate = false;  // it moves a struct or a vector, or a piece of one
};

// Reads the state space and the ordering from an opcode.
MemoryOperation memory_operation(Builder& builder, const Opcode& opcode, const Term& address);

// Whether it is a load by which a thread may wait for another, or learn where to look. Any other
// volatile load merely reads data.
bool is_poll(const Instruction& instruction);

// The ways in which the instruction may wait for another thread.
Synchronization waits_of(const Instruction& instruction);

// The fence that is part of an instruction which releases or acquires.
void fence_for(const MemoryOperation& operation, const Warp& warp, Lanes lanes);

// The base register of an address, and its offset.
std::pair<Operand, std::int64_t> lower_address(Builder& builder, const Argument& address);

// Checks one lane's access, and returns where its bytes are. `value` is what a store will write.
std::byte* examine_lane(const Instruction* instruction, Warp& warp, int lane, Window window,
                        const AccessKind& kind, std::uintptr_t address, const void* value);

// The same for a generic address, outside any instruction that is a load or a store.
std::byte* examine_generic(const Instruction* instruction, Warp& warp, int lane,
                           const AccessKind& kind, std::uintptr_t address);

inline Window window_of(std::uintptr_t generic_address) {
  const std::uintptr_t top = generic_address >> window_shift;
  return top <= static_cast<std::uintptr_t>(Window::parameters) ? Window(top) : Window::global;
}

// Fills `access` for the first window that any of `lanes` uses, and returns the lanes that need no
// more checks.
Lanes locate_lanes(const Instruction* instruction, Warp& warp, const U64* bases, Lanes lanes,
                   WarpAccess& access, Window& window);

bool is_contended(const WarpAccess& access, int lane);

inline constexpr auto lane_by_lane = [](int /*lane*/, std::byte* /*data*/) { return false; };

// Calls visit(lane, data) for each active lane in turn. For a store, value(lane) points to its
// bytes. visit_run(lane, data) may deal with a whole run of lanes instead, and returns whether it
// has.
template <typename Value, typename Visit, typename VisitRun>
void for_each_located(const Instruction* instruction, Warp& warp, const U64* bases, Value value,
                      Visit visit, VisitRun visit_run) {
  WarpAccess access;  // NOLINT(cppcoreguidelines-pro-type-member-init): locate_lanes() fills it
  for (Lanes rest = warp.active; rest != 0; rest &= ~access.lanes) {
    Window window{};
    const Lanes accepted = locate_lanes(instruction, warp, bases, rest, access, window);
    std::byte* const* const data =
        window == Window::global ? reinterpret_cast<std::byte* const*>(access.addresses.data())
                                 : access.data.data();
    if (accepted == all_lanes) {
      for (int first = 0; first < warp_size; first += run_lanes) {
        if (has_lane(access.in_runs, first) && visit_run(first, data[first])) continue;
        for (int lane = first; lane < first + run_lanes; ++lane) visit(lane, data[lane]);
      }
      return;
    }
    for_each_lane(access.lanes, [&](int lane) {
      if (!has_lane(accepted, lane)) access.kind.is_contended = is_contended(access, lane);
      visit(lane, has_lane(accepted, lane)
                      ? data[lane]
                      : examine_lane(instruction, warp, lane, window, access.kind,
                                     access.addresses[lane], value(lane)));
    });
  }
}

}  // namespace cpu_device::detail::ptx
