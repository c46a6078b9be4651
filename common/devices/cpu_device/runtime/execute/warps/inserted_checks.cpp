// The instructions that cpu-nvcc and the headers insert, for mistakes that no address would show.
#include <fmt/core.h>

#include <utility>

#include "addressing.hpp"
#include "checks/indices.hpp"
#include "checks/local_pointers.hpp"
#include "checks/shared_access.hpp"
#include "core/findings.hpp"

namespace cpu_device::detail::ptx {
namespace {

Lanes failing_lanes(const Instruction* instruction, const Warp& warp) {
  const U32* is_fine = values<U32>(instruction, warp, 0);
  Lanes lanes = 0;
  for (int lane = 0; lane < warp_size; ++lane) lanes |= is_fine[lane] == 0 ? lane_bits.of[lane] : 0;
  return lanes & warp.active;
}

__attribute__((noinline)) void note_failure(const Instruction* instruction, const Warp& warp,
                                            int lane) {
  announce(instruction, warp, lane);
  note_bad_index(values<S64>(instruction, warp, 1)[lane], instruction->details<std::string_view>());
}

const Instruction* check_condition(const Instruction* instruction, Warp& warp) {
  const Lanes lanes = failing_lanes(instruction, warp);
  if (lanes != 0) note_failure(instruction, warp, first_lane(lanes));
  return instruction + 1;
}

const Instruction* check_alignment(const Instruction* instruction, Warp& warp) {
  const auto& kind = instruction->details<AccessKind>();
  for_each_lane(warp.active, [&](int lane) {
    const U64 address = values<U64>(instruction, warp, 0)[lane];
    if ((address & (kind.bytes - 1)) != 0) examine_generic(instruction, warp, lane, kind, address);
  });
  return instruction + 1;
}

// check.bounds POINTER, ELEMENT, ARRAY, BYTES, IS_MEMBER, "NAME";
const Instruction* attach_bounds(const Instruction* instruction, Warp& warp) {
  const U64* elements = values<U64>(instruction, warp, 1);
  const U64* arrays = values<U64>(instruction, warp, 2);
  U64 last = 0;
  U64 tag = 0;
  for_each_lane(warp.active, [&](int lane) {
    U64 pointer = elements[lane];
    if (running_launch.is_checked && window_of(arrays[lane]) == Window::local) {
      if (std::exchange(last, arrays[lane]) != arrays[lane]) {
        tag = tag_for({last - base_of(Window::local), values<U64>(instruction, warp, 3)[lane],
                       &instruction->details<std::string_view>(), instruction->immediate != 0});
      }
      pointer += tag - tag_of(pointer);
    }
    values<U64>(instruction, warp, 0)[lane] = pointer;
  });
  return instruction + 1;
}

U64 without_bounds(U64 pointer) {
  return pointer >> window_shift == static_cast<U64>(Window::local) ? pointer - tag_of(pointer)
                                                                    : pointer;
}

// check.dangling IS_REFERENCE, "NAME";
const Instruction* report_dangling(const Instruction* instruction, Warp& warp) {
  announce(instruction, warp, first_lane(warp.active));
  report_returned_local(instruction->details<std::string_view>(), instruction->immediate != 0);
  return instruction + 1;
}

// The instruction gets the number and the text that end the statement.
void describe_variable(Builder& builder, Instruction& instruction) {
  const std::size_t count = builder.statement().arguments.size();
  instruction.immediate = static_cast<std::int64_t>(builder.term(count - 2).number.bits);
  instruction.detail = builder.keep(quoted_text(builder.term(count - 1)));
}

bool lower_pointer_check(Builder& builder, const Opcode& opcode) {
  if (opcode.has("bounds")) {
    describe_variable(builder, builder.emit(attach_bounds, {builder.destination(builder.term(0))},
                                            {builder.source(1, "u64"), builder.source(2, "u64"),
                                             builder.source(3, "u64")}));
  } else if (opcode.has("address")) {
    builder.emit(lanewise<without_bounds>(), {builder.destination(builder.term(0))},
                 {builder.source(1, "u64")});
  } else if (opcode.has("dangling")) {
    describe_variable(builder, builder.emit(report_dangling, {}, {}));
  } else {
    return false;
  }
  return true;
}

// `immediate` is the size of the storage at the operand's address.
const Instruction* excuse_scratch(const Instruction* instruction, Warp& warp) {
  U64 last = 0;
  for_each_lane(warp.active, [&](int lane) {
    const U64 address = values<U64>(instruction, warp, 0)[lane];
    if (std::exchange(last, address) != address && window_of(address) == Window::shared)
      excuse_unwritten_shared(address - base_of(Window::shared), instruction->immediate);
  });
  return instruction + 1;
}

// The operand holds the lanes that have come to a wmma call.
const Instruction* check_whole_warp(const Instruction* instruction, Warp& warp) {
  const Lanes present = values<U32>(instruction, warp, 0)[first_lane(warp.active)];
  if (present != all_lanes && running_launch.is_checked &&
      is_first_occurrence(Check::barrier, instruction)) {
    announce(instruction, warp, first_lane(warp.active));
    report(Check::barrier, kernel_place(), "wmma call that only some lanes of a warp reach",
           fmt::format("{} is one of {} lanes that call it. All 32 hold parts of a fragment",
                       describe_thread(), __builtin_popcount(present)));
  }
  return instruction + 1;
}

}  // namespace

bool lower_check(Builder& builder, const Opcode& opcode) {
  if (opcode.base != "check") return false;
  if (lower_arithmetic_check(builder, opcode) || lower_pointer_check(builder, opcode)) return true;
  if (opcode.has("scratch")) {
    builder.emit(excuse_scratch, {}, {builder.source(0, "u64")}).immediate =
        static_cast<std::int64_t>(builder.term(1).number.bits);
    return true;
  }
  if (opcode.has("warp")) {
    builder.emit(check_whole_warp, {}, {builder.source(0, "u32")});
    return true;
  }
  if (opcode.has("aligned")) {
    const AccessKind kind{unsigned(builder.term(1).number.bits), builder.term(2).number.bits != 0};
    builder.emit(check_alignment, {}, {builder.source(0, "u64")}).detail = builder.keep(kind);
    return true;
  }
  const Term& condition = builder.term(0);
  if (condition.kind == Term::Kind::number && condition.number.bits != 0) return true;
  const Operand is_fine =
      builder.extended_source(0, builder.declared_bytes(condition) == 2 ? "u16" : "u32");
  if (!opcode.has("index")) return false;
  builder.emit(fastest<check_condition>(), {}, {is_fine, builder.source(1, "s64")}).detail =
      builder.keep(quoted_text(builder.term(2)));
  return true;
}

}  // namespace cpu_device::detail::ptx
