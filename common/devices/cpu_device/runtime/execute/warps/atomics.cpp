// Atomic operations and fences.
#include <fmt/core.h>

#include <cmath>

#include "addressing.hpp"
#include "checks/releases.hpp"

namespace cpu_device::detail::ptx {
namespace {

using Update = std::function<U64(U64 old, U64 b, U64 c)>;

struct AtomicOperation : MemoryOperation {
  Update update;
  Update in_shared_memory{};  // if that is different
};

// A thread learns nothing from an atomic whose result it drops.
void release_and_acquire(const Instruction* instruction, const Warp& warp, int lane, U64 address,
                         bool has_changed) {
  const auto& operation = instruction->details<MemoryOperation>();
  const Window window = operation.window.value_or(window_of(address));
  const bool is_shared = window == Window::shared;
  const Location location = location_of(is_shared ? U32(address) : address, is_shared);
  if (has_changed) release_at(location, warp.first_thread + lane);
  if (instruction->result_uses != 0 || running_launch.is_trusted)
    acquire_from(location, warp.first_thread + lane);
}

// Unchecked, other blocks may be running on other host threads.
template <typename T>
const Instruction* run_atomic(const Instruction* instruction, Warp& warp) {
  const auto& operation = instruction->details<AtomicOperation>();
  auto* const results = values<Word<T>>(instruction, warp, 0);
  const U64* bases = values<U64>(instruction, warp, 1);
  const auto* b = values<Word<T>>(instruction, warp, 2);
  const auto* c = values<Word<T>>(instruction, warp, 3);
  const U64 first_address = bases[first_lane(warp.active)];
  bool has_changed = false;
  for_each_located(
      instruction, warp, bases, [](int) { return nullptr; },
      [&](int lane, std::byte* data) {
        const bool is_different =
            operation.in_shared_memory &&
            operation.window.value_or(window_of(bases[lane])) == Window::shared;
        const Update& update = is_different ? operation.in_shared_memory : operation.update;
        T* const place = reinterpret_cast<T*>(data);
        T old = __atomic_load_n(place, __ATOMIC_ACQUIRE);
        T updated = update(old, T(b[lane]), T(c[lane]));
        if (running_launch.is_checked) *place = updated;
        while (!running_launch.is_checked &&
               !__atomic_compare_exchange_n(place, &old, updated, true, __ATOMIC_SEQ_CST,
                                            __ATOMIC_SEQ_CST)) {
          updated = update(old, T(b[lane]), T(c[lane]));
        }
        has_changed |= updated != old;
        if (running_launch.is_checked && running_launch.uses.fences) {
          release_and_acquire(instruction, warp, lane, bases[lane] + instruction->immediate,
                              updated != old);
        }
        results[lane] = old;
      },
      lane_by_lane);
  if (operation.acquires) fence_for(operation, warp, warp.active);
  if (has_changed) {
    note_possible_poll(warp, first_address);
  } else {
    note_poll(instruction, warp, first_address);
  }
  return instruction + 1;
}

float flushed(float value) {
  return std::fpclassify(value) == FP_SUBNORMAL ? std::copysign(0.0F, value) : value;
}

// Only in shared memory does an atomic sum of floats keep subnormal numbers.
U64 unflushed_sum(U64 old, U64 b, U64 /*c*/) {
  const float total = __builtin_bit_cast(float, U32(old)) + __builtin_bit_cast(float, U32(b));
  return __builtin_bit_cast(U32, canonical(total));
}

Update real_update(const Opcode& opcode) {
  if (opcode.type == "f32" && opcode.has("add")) {
    return [](U64 old, U64 b, U64) -> U64 {
      const auto value = [](U64 bits) { return flushed(__builtin_bit_cast(float, U32(bits))); };
      return __builtin_bit_cast(U32, canonical(flushed(value(old) + value(b))));
    };
  }
  const std::string name = opcode.has("add") ? "add.rn" : opcode.has("min") ? "min" : "max";
  const LaneFunction combine = find_lane_function(fmt::format("{}.{}", name, opcode.type));
  if (!combine) return nullptr;
  return [=](U64 old, U64 b, U64) {
    const std::array<Bits, 3> in{old, b};
    std::array<Bits, 2> out{};
    combine(in.data(), out.data());
    return out[0];
  };
}

Update update_of(const Opcode& opcode) {
  if (opcode.has("exch")) return [](U64, U64 b, U64) { return b; };
  if (opcode.has("cas")) return [](U64 old, U64 b, U64 c) { return old == b ? c : old; };
  if (opcode.type.find('f') != std::string_view::npos) return real_update(opcode);
  if (opcode.has("add")) return [](U64 old, U64 b, U64) { return old + b; };
  if (opcode.has("and")) return [](U64 old, U64 b, U64) { return old & b; };
  if (opcode.has("or")) return [](U64 old, U64 b, U64) { return old | b; };
  if (opcode.has("xor")) return [](U64 old, U64 b, U64) { return old ^ b; };
  if (opcode.has("inc")) return [](U64 old, U64 b, U64) { return old >= b ? 0 : old + 1; };
  if (opcode.has("dec"))
    return [](U64 old, U64 b, U64) { return old == 0 || old > b ? b : old - 1; };
  if (!opcode.has("min") && !opcode.has("max")) return nullptr;
  // With its sign bit inverted, a signed number compares as an unsigned one.
  const U64 sign = U64{opcode.type[0] == 's'} << (8 * bytes_of_type(opcode.type) - 1);
  return [sign, is_min = opcode.has("min")](U64 old, U64 b, U64) {
    return ((b ^ sign) < (old ^ sign)) == is_min ? b : old;
  };
}

const Instruction* fence(const Instruction* instruction, Warp& warp) {
  __atomic_thread_fence(__ATOMIC_SEQ_CST);
  ++warp.impatience;  // it makes a loop load a plain flag again
  fence_lanes(warp.first_thread, warp.active, static_cast<Scope>(instruction->immediate));
  return instruction + 1;
}

}  // namespace

bool lower_atomic(Builder& builder, const Opcode& opcode) {
  if (opcode.base == "membar" || opcode.base == "fence") {
    builder.emit(fence, {}, {}).immediate =
        static_cast<std::int64_t>(opcode.has("cta") ? Scope::block : Scope::device);
    builder.function().uses.fences = true;
    return true;
  }
  const unsigned bytes = bytes_of_type(opcode.type);
  if ((opcode.base != "atom" && opcode.base != "red") || bytes < 2) return false;
  const std::size_t address = opcode.base == "atom" ? 1 : 0;
  AtomicOperation operation{memory_operation(builder, opcode, builder.term(address)),
                            update_of(opcode)};
  if (!operation.update || builder.argument(address + 1).is_list) return false;
  if (opcode.type == "f32" && opcode.has("add")) operation.in_shared_memory = unflushed_sum;
  AccessKind& kind = operation.kind;
  kind.bytes = bytes;
  kind.is_write = kind.is_atomic = kind.is_update = kind.is_volatile = true;
  kind.is_exchange = opcode.has("exch");
  kind.tolerates_stale_read =
      opcode.has("cas") || opcode.has("min") || opcode.has("max") || opcode.has("and") ||
      opcode.has("or") || (opcode.has("exch") && builder.constant_value(builder.term(address + 1)));
  builder.function().uses.swaps |= opcode.has("cas");
  const auto [base, offset] = lower_address(builder, builder.argument(address));
  const Operand b = builder.source(address + 1, opcode.type);
  const Operand c = opcode.has("cas") ? builder.source(address + 2, opcode.type) : b;
  const Operand result = builder.destination(address == 1 ? builder.term(0) : Term{}, bytes);
  const Handler run = bytes == 2   ? run_atomic<std::uint16_t>
                      : bytes == 4 ? run_atomic<U32>
                                   : run_atomic<U64>;
  Instruction& instruction = builder.emit(run, {result}, {base, b, c});
  instruction.role = Role::updates;
  instruction.immediate = offset;
  instruction.detail = builder.keep(operation);
  builder.function().uses.atomics = true;
  return true;
}

}  // namespace cpu_device::detail::ptx
