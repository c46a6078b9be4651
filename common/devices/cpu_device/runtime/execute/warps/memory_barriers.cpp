// mbarrier, the barrier in shared memory behind cuda::barrier, at which arriving and waiting are
// separate steps.
#include "addressing.hpp"
#include "checks/releases.hpp"

namespace cpu_device::detail::ptx {
namespace {

// The 8 bytes of a barrier. PTX leaves their layout open.
struct Barrier {
  U64 expected : 21;
  U64 pending : 21;
  U64 phase : 22;
};

enum class BarrierStep { init, arrive, arrive_and_drop, test };

struct BarrierCall {
  BarrierStep step;
  bool is_generic;  // of the address
};

// The operands are a result, an address and an argument. The token of an arrival is its phase, and
// only the current phase and the one before it may be tested, so a token serves as a parity.
const Instruction* take_barrier_step(const Instruction* instruction, Warp& warp) {
  const BarrierCall& details = instruction->details<BarrierCall>();
  const BarrierStep step = details.step;
  const bool is_test = step == BarrierStep::test;
  const AccessKind kind{sizeof(Barrier), !is_test, step != BarrierStep::init,
                        !is_test && step != BarrierStep::init};
  std::optional<U64> awaited;
  if (kind.is_update) fence_lanes(warp.first_thread, warp.active, Scope::block);
  for_each_lane(warp.active, [&](int lane) {
    const U64 address = values<U64>(instruction, warp, 1)[lane] + instruction->immediate;
    const U64 argument = values<U64>(instruction, warp, 2)[lane];
    Barrier& barrier = *reinterpret_cast<Barrier*>(
        details.is_generic
            ? examine_generic(instruction, warp, lane, kind, address)
            : examine_lane(instruction, warp, lane, Window::shared, kind, U32(address), nullptr));
    const Location arrivals = location_of(U32(address), true);
    const Location completed = arrivals + 1;
    if (step == BarrierStep::init) {
      barrier = {argument, argument, 0};
    } else if (is_test) {
      const bool is_over = (barrier.phase ^ argument) % 2 != 0;
      values<U32>(instruction, warp, 0)[lane] = is_over ? ~0U : 0;
      if (!is_over) awaited = address;
      if (is_over) acquire_from(completed, warp.first_thread + lane);
    } else {
      values<U64>(instruction, warp, 0)[lane] = barrier.phase;
      if (step == BarrierStep::arrive_and_drop) barrier.expected -= argument;
      barrier.pending -= argument;
      release_at(arrivals, warp.first_thread + lane);
      if (barrier.pending != 0) return;
      barrier.pending = barrier.expected;
      ++barrier.phase;
      hand_on_releases(arrivals, completed);
    }
  });
  if (awaited) note_poll(instruction, warp, *awaited);
  return instruction + 1;
}

void emit_barrier_step(Builder& builder, const Opcode& opcode, BarrierStep step, Operand result,
                       std::size_t address, Operand argument) {
  const auto [base, offset] = lower_address(builder, builder.argument(address));
  Instruction& instruction = builder.emit(take_barrier_step, {result}, {base, argument});
  instruction.role = Role::acts;
  builder.function().uses.fences = true;
  instruction.immediate = offset;
  instruction.detail = builder.keep(BarrierCall{step, !opcode.has("shared")});
}

}  // namespace

bool lower_memory_barrier(Builder& builder, const Opcode& opcode) {
  if (opcode.base != "mbarrier") return false;
  if (opcode.has("inval")) return true;
  const auto argument = [&](std::size_t index) {
    return index < builder.statement().arguments.size() ? builder.source(index, "u64")
                                                        : builder.constant(1, 8);
  };
  if (opcode.has("init")) {
    emit_barrier_step(builder, opcode, BarrierStep::init, builder.temporary(8), 0, argument(1));
  } else if (opcode.has("test_wait")) {
    emit_barrier_step(builder, opcode, BarrierStep::test, builder.destination(builder.term(0)), 1,
                      argument(2));
  } else if ((opcode.has("arrive") || opcode.has("arrive_drop")) && !opcode.has("expect_tx")) {
    emit_barrier_step(builder, opcode,
                      opcode.has("arrive") ? BarrierStep::arrive : BarrierStep::arrive_and_drop,
                      builder.destination(builder.term(0), 8), 1, argument(2));
  } else {
    return false;
  }
  return true;
}

void emit_arrival(Builder& builder, const Opcode& opcode) {
  emit_barrier_step(builder, opcode, BarrierStep::arrive, builder.temporary(8), 0,
                    builder.constant(1, 8));
}

}  // namespace cpu_device::detail::ptx
