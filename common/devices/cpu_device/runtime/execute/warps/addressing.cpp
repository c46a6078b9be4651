#include "addressing.hpp"

#include "checks/access_reports.hpp"
#include "checks/indices.hpp"
#include "checks/local_pointers.hpp"
#include "checks/plain_access.hpp"
#include "checks/releases.hpp"
#include "undefined_memory.hpp"

namespace cpu_device::detail::ptx {
namespace {

// A thread's own memory, and the launch's parameters, concern no other thread.
struct OwnMemory {
  std::byte* first;
  std::size_t bytes;
  std::size_t stride;  // from one lane's to the next
  ByteFlag* flags;     // laid out in the same way; null where they are not kept
};

OwnMemory own_memory(Warp& warp, Window window) {
  if (window == Window::local) {
    return {warp.local(0, 0), warp.frame->local_end(), warp.local_stride,
            running_launch.is_checked ? warp.local_flags(0, 0) : nullptr};
  }
  const std::vector<std::byte>& arguments = warp.block->launch->arguments;
  return {const_cast<std::byte*>(arguments.data()), arguments.size(), 0, nullptr};
}

// Returns the lanes that write, or that read only defined bytes.
template <std::size_t Bytes>
Lanes accept_own_flags(const WarpAccess& access, const OwnMemory& memory) {
  Lanes accepted = access.lanes;
  for_each_lane(access.lanes, [&](int lane) {
    ByteFlag* const flags = memory.flags + lane * memory.stride + access.addresses[lane];
    if (access.kind.is_write) {
      std::memset(flags, is_defined, Bytes == 0 ? access.kind.bytes : Bytes);
    } else if (!are_all_written(flags, Bytes == 0 ? access.kind.bytes : Bytes)) {
      accepted &= ~(Lanes{1} << lane);
    }
  });
  return accepted;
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
  if (!are_fine || memory.flags == nullptr) return are_fine ? access.lanes : 0;
  return access.kind.bytes == 4   ? accept_own_flags<4>(access, memory)
         : access.kind.bytes == 1 ? accept_own_flags<1>(access, memory)
                                  : accept_own_flags<0>(access, memory);
}

std::byte* examine_own(const Access& access, const OwnMemory& memory, int lane) {
  if ((access.address & (access.bytes - 1)) != 0) stop_at_misaligned(access, nullptr);
  if (access.address < memory.bytes && access.bytes <= memory.bytes - access.address) {
    const std::size_t offset = lane * memory.stride + access.address;
    if (access.is_write && memory.flags != nullptr)
      std::memset(memory.flags + offset, is_defined, access.bytes);
    return memory.first + offset;
  }
  note_overrun(access.is_write);
  constexpr std::uintptr_t harmless_bytes = 1 << 10;
  if (access.address + harmless_bytes > memory.bytes + 2 * harmless_bytes) {
    stop_kernel(cudaErrorIllegalAddress);
  }
  return nowhere();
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

// A volatile store is a signal only if some thread may be waiting for one. In shared memory it must
// also follow a fence, because programs use plain volatile stores there when they trust the lanes
// of a warp to run in step.
bool is_signal(const WarpAccess& access, bool is_shared) {
  if (running_launch.is_trusted && !is_shared) return true;
  const Allocation* flag =
      is_shared ? nullptr : owner_of(access.addresses[first_lane(access.lanes)]);
  if (flag != nullptr && !flag->is_on_device() &&
      (flag->space != Space::managed || running_launch.uses.fences))
    return true;  // for the host
  return (running_launch.uses.polls || running_launch.uses.atomics) &&
         (!is_shared || has_fenced_since_barrier(access.first_thread + first_lane(access.lanes)));
}

// For a volatile or ordered access. An update releases and acquires lane by lane, as it runs.
__attribute__((noinline)) void synchronize(const Instruction* instruction, Warp& warp,
                                           WarpAccess& access, bool is_shared) {
  const auto& operation = instruction->details<MemoryOperation>();
  const bool is_write = operation.kind.is_write;
  if (!is_write) note_poll(instruction, warp, access.addresses[first_lane(access.lanes)]);
  if (!running_launch.is_checked) return;
  if (operation.releases) fence_for(operation, warp, access.lanes);
  access.kind.is_atomic |=
      is_write ? is_signal(access, is_shared) : running_launch.is_trusted || is_poll(*instruction);
  if (operation.kind.is_update || !access.kind.is_atomic) return;
  for_each_lane(access.lanes, [&](int lane) {
    const Location location = location_of(access.addresses[lane], is_shared);
    (is_write ? release_at : acquire_from)(location, warp.first_thread + lane);
  });
  if (operation.acquires) fence_for(operation, warp, access.lanes);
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
  if (window == Window::local && tag_of(first + offset) != 0) accept_tagged(access);
  if (window >= Window::local) return accept_own(access, own_memory(warp, window));

  access.in_runs = lanes_in_runs(access);
  if (operation.kind.is_write && window == Window::global) warp.have_written |= lanes;
  announce(instruction, warp, 0);
  access.kind.only_decides = (instruction->result_uses & ~ends_loop) == decides_branch;
  if (operation.kind.is_volatile) {
    synchronize(instruction, warp, access, window == Window::shared);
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

bool is_poll(const Instruction& instruction) {
  if (instruction.role != Role::loads) return false;
  const AccessKind& kind = instruction.details<MemoryOperation>().kind;
  const ValueUses uses = instruction.result_uses;
  return kind.is_atomic || (kind.is_volatile &&
                            ((uses & (ends_loop | forms_address)) != 0 || uses == decides_branch));
}

Synchronization waits_of(const Instruction& instruction) {
  Synchronization found;
  const bool is_tested =
      instruction.role == Role::updates && (instruction.result_uses & decides_branch) != 0;
  found.polls = is_tested || is_poll(instruction);
  found.spins = found.polls && (instruction.result_uses & ends_loop) != 0;
  return found;
}

void fence_for(const MemoryOperation& operation, const Warp& warp, Lanes lanes) {
  fence_lanes(warp.first_thread, lanes, operation.kind.is_for_block ? Scope::block : Scope::device);
}

bool is_contended(const WarpAccess& access, int lane) {
  if (!access.kind.is_write || access.kind.is_update) return false;
  bool is_shared_with_other = false;
  for_each_lane(access.lanes & ~(Lanes{1} << lane), [&](int other) {
    is_shared_with_other |= access.addresses[other] == access.addresses[lane];
  });
  return is_shared_with_other;
}

std::byte* examine_lane(const Instruction* instruction, Warp& warp, int lane, Window window,
                        const AccessKind& kind, std::uintptr_t address, const void* value) {
  announce(instruction, warp, lane);
  if (window == Window::local) address = examine_tagged(address, kind);
  const Access access{kind, address, instruction, value};
  if (!kind.is_write || kind.is_update) load_undefined(instruction, warp, lane, window, access);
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
  operation.is_aggregate =
      builder.is_expression("aggregate") || opcode.has("v2") || opcode.has("v4");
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
  operation.acquires = opcode.has("acquire") || opcode.has("acq_rel");
  AccessKind& kind = operation.kind;
  kind.is_atomic = operation.releases || operation.acquires || opcode.has("relaxed");
  kind.is_volatile = kind.is_atomic || opcode.has("volatile") ||
                     (is_uncached && builder.function().is_in_thrust_or_cub);
  kind.bypasses_cache = kind.is_volatile || is_uncached;
  kind.may_be_unwritten = builder.is_expression("bitfield");
  kind.is_for_block = opcode.has("cta");
  builder.function().uses.fences |= operation.releases || operation.acquires;
  return operation;
}

std::pair<Operand, std::int64_t> lower_address(Builder& builder, const Argument& address) {
  const Term& base = address.terms.at(0);
  if (base.kind != Term::Kind::local) return {builder.source(base, "u64"), address.offset};
  return {local_base_operand, address.offset + static_cast<std::int64_t>(base.number.bits)};
}

}  // namespace cpu_device::detail::ptx
