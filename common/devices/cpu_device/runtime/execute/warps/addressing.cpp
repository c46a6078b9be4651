#include "addressing.hpp"

#include "checks/access_reports.hpp"
#include "checks/indices.hpp"
#include "checks/order.hpp"

namespace cpu_device::detail::ptx {
namespace {

// A thread's own memory, and the launch's parameters, concern no other thread.
struct OwnMemory {
  std::byte* first;
  std::size_t bytes;
  std::size_t stride;  // from one lane's to the next
};

OwnMemory own_memory(Warp& warp, Window window) {
  if (window == Window::local)
    return {warp.local(0, 0), warp.frame->local_end(), warp.local_stride};
  const std::vector<std::byte>& arguments = warp.block->launch->arguments;
  return {const_cast<std::byte*>(arguments.data()), arguments.size(), 0};
}

__attribute__((always_inline)) inline Lanes accept_own(WarpAccess& access,
                                                       const OwnMemory& memory) {
  const auto first = reinterpret_cast<std::uintptr_t>(memory.first);
  std::uintptr_t offsets = 0;
  std::uintptr_t margins = 0;
  for (unsigned lane = 0; lane < warp_size; ++lane) {
    const std::uintptr_t offset = access.addresses[lane];
    offsets |= offset;
    margins |= memory.bytes - access.kind.bytes - offset;
    access.data[lane] = static_cast<std::byte*>(pointer_to(first + lane * memory.stride + offset));
  }
  const bool are_fine = static_cast<std::intptr_t>(offsets | margins) >= 0 &&
                        (offsets & (access.kind.bytes - 1)) == 0;
  return are_fine ? access.lanes : 0;
}

std::byte* examine_own(const Access& access, const OwnMemory& memory, int lane) {
  if ((access.address & (access.bytes - 1)) != 0) stop_at_misaligned(access, nullptr);
  if (access.address < memory.bytes && access.bytes <= memory.bytes - access.address) {
    return memory.first + lane * memory.stride + access.address;
  }
  note_overrun(access.is_write);
  constexpr std::uintptr_t harmless_bytes = 1 << 10;
  if (access.address + harmless_bytes > memory.bytes + 2 * harmless_bytes) {
    stop_kernel(cudaErrorIllegalAddress);
  }
  alignas(32) static thread_local std::array<std::byte, 32> nowhere;
  nowhere.fill(std::byte{poison_byte});
  return nowhere.data();
}

__attribute__((always_inline)) inline Lanes lanes_in_runs(const WarpAccess& access) {
  Lanes lanes = 0;
  const std::size_t shift = __builtin_ctzll(access.kind.bytes);
  for (int first = 0; first < warp_size; first += run_lanes) {
    const std::uintptr_t* const addresses = &access.addresses[first];
    if (addresses[1] - addresses[0] != access.kind.bytes ||
        (~access.lanes >> first & first_run) != 0)
      continue;
    std::uintptr_t differences = 0;
#pragma GCC unroll 1
    for (std::size_t i = 0; i < run_lanes; ++i)
      differences |= addresses[i] - addresses[0] - (i << shift);
    if (differences == 0) lanes |= first_run << first;
  }
  return lanes;
}

// Idle lanes get the address of the first busy one, so that whole vectors can be tested.
CPU_DEVICE_VECTORIZED Lanes locate(const Instruction* instruction, Warp& warp,
                                   const U64* __restrict bases, Lanes lanes,
                                   WarpAccess& __restrict access, Window& window) {
  const auto& operation = instruction->details<MemoryOperation>();
  U64 offset = instruction->immediate;
  const U64 first = bases[first_lane(lanes)];
  if (operation.window) {
    window = *operation.window;
  } else {
    window = window_of(first + offset);
    U32 differences = 0;
    for (int lane = 0; lane < warp_size; ++lane) {
      differences |=
          ((bases[lane] + offset) ^ (first + offset)) >> window_shift != 0 ? lane_bits.of[lane] : 0;
    }
    lanes &= ~differences;
    offset -= base_of(window);
  }
  const U64 kept = window == Window::shared ? UINT32_MAX : UINT64_MAX;
  if (lanes == all_lanes) {
    for (int lane = 0; lane < warp_size; ++lane)
      access.addresses[lane] = (bases[lane] + offset) & kept;
  } else {
    access.addresses.fill((first + offset) & kept);
    for_each_lane(lanes, [&](int lane) { access.addresses[lane] = (bases[lane] + offset) & kept; });
  }
  access.kind = operation.kind;
  access.lanes = lanes;
  access.first_thread = warp.first_thread;
  access.in_runs = 0;
  if (window >= Window::local) return accept_own(access, own_memory(warp, window));

  access.in_runs = lanes_in_runs(access);
  announce(instruction, warp, 0);
  if (operation.is_volatile) {
    if (operation.releases) publish();
    acquire();
    if (!operation.kind.is_write) note_poll(instruction, warp, first + offset);
    access.kind.is_atomic |=
        window != Window::shared || !operation.kind.is_write || follows_fence();
  } else if (operation.is_uncached_load) {
    note_possible_poll(warp, first + offset);
  }
  return window == Window::shared ? accept_shared(access) : accept_global(access);
}

}  // namespace

Lanes locate_lanes(const Instruction* instruction, Warp& warp, const U64* bases, Lanes lanes,
                   WarpAccess& access, Window& window) {
  return locate(instruction, warp, bases, lanes, access, window);
}

std::byte* examine_lane(const Instruction* instruction, Warp& warp, int lane, Window window,
                        const AccessKind& kind, std::uintptr_t address, const void* value) {
  announce(instruction, warp, lane);
  const Access access{kind, address, instruction, value};
  if (window == Window::global) return examine_global(access);
  if (window == Window::shared) return examine_shared(access);
  return examine_own(access, own_memory(warp, window), lane);
}

std::byte* examine_generic(const Instruction* instruction, Warp& warp, int lane,
                           const AccessKind& kind, std::uintptr_t address) {
  const Window window = window_of(address);
  return examine_lane(instruction, warp, lane, window, kind, address - base_of(window), nullptr);
}

MemoryOperation memory_operation(Builder& builder, const Opcode& opcode, const Term& address) {
  MemoryOperation operation;
  const bool is_of_kernel =
      builder.function().signature.is_kernel && address.kind != Term::Kind::local;
  if (opcode.has("global") || opcode.has("const")) operation.window = Window::global;
  if (opcode.has("shared")) operation.window = Window::shared;
  if (opcode.has("local") || address.kind == Term::Kind::local) operation.window = Window::local;
  if (opcode.has("param")) operation.window = is_of_kernel ? Window::parameters : Window::local;

  // Thrust and CUB pass values between blocks with accesses that only bypass the nearest cache.
  const bool is_uncached = opcode.has("cg") || opcode.has("cv");
  operation.is_uncached_load = is_uncached && opcode.base == "ld";
  operation.releases = opcode.has("release") || opcode.has("acq_rel");
  operation.kind.is_atomic = operation.releases || opcode.has("relaxed") || opcode.has("acquire");
  operation.is_volatile = operation.kind.is_atomic || opcode.has("volatile") ||
                          (is_uncached && builder.function().is_in_thrust_or_cub);
  return operation;
}

std::pair<Operand, std::int64_t> lower_address(Builder& builder, const Argument& address) {
  const Term& base = address.terms.at(0);
  if (base.kind != Term::Kind::local) return {builder.source(base, "u64"), address.offset};
  return {local_base_operand, address.offset + static_cast<std::int64_t>(base.number.bits)};
}

}  // namespace cpu_device::detail::ptx
