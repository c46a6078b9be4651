// The instructions that cpu-nvcc and the headers insert, for mistakes that no address would show.
#include <fmt/core.h>

#include <cmath>
#include <utility>

#include "addressing.hpp"
#include "checks/indices.hpp"
#include "checks/shared_access.hpp"
#include "checks/undefined_arithmetic.hpp"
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
  if (instruction->detail == nullptr) return note_overrun(instruction->immediate != 0);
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

// A cast drops the fraction first, so -0.9 becomes an unsigned 0.
struct CastRange {
  unsigned bits;
  bool is_signed;
  double least;
  double beyond;
};

template <typename Real>
const Instruction* check_cast(const Instruction* instruction, Warp& warp) {
  const auto& range = instruction->details<CastRange>();
  const auto least = static_cast<Real>(range.least);
  const auto beyond = static_cast<Real>(range.beyond);
  const Real* numbers = values<Real>(instruction, warp, 0);
  Lanes fitting = 0;
  for (int lane = 0; lane < warp_size; ++lane) {
    const Real whole = std::trunc(numbers[lane]);
    fitting |= ((whole >= least) & (whole < beyond)) != 0 ? lane_bits.of[lane] : 0;
  }
  if (const Lanes lanes = warp.active & ~fitting; lanes != 0) {
    announce(instruction, warp, first_lane(lanes));
    report_float_cast(numbers[first_lane(lanes)], range.bits, range.is_signed);
  }
  return instruction + 1;
}

// check.cast.u8.f32 VALUE;
void lower_cast_check(Builder& builder, const Opcode& opcode) {
  const unsigned bits = 8 * bytes_of_type(opcode.first_type);
  const bool is_signed = opcode.first_type[0] == 's';
  const double beyond = std::ldexp(1.0, static_cast<int>(bits) - (is_signed ? 1 : 0));
  builder
      .emit(opcode.type == "f32" ? fastest<check_cast<float>>() : fastest<check_cast<double>>(), {},
            {builder.source(0, opcode.type)})
      .detail = builder.keep(CastRange{bits, is_signed, is_signed ? -beyond : 0, beyond});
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
  if (opcode.has("cast")) {
    lower_cast_check(builder, opcode);
    return true;
  }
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
  if (opcode.has("overrun")) {
    builder.emit(fastest<check_condition>(), {}, {is_fine}).immediate =
        static_cast<std::int64_t>(builder.term(1).number.bits);
    return true;
  }
  if (!opcode.has("index")) return false;
  const std::string_view quoted = builder.term(2).name;
  builder.emit(fastest<check_condition>(), {}, {is_fine, builder.source(1, "s64")}).detail =
      builder.keep(quoted.substr(1, quoted.size() - 2));
  return true;
}

}  // namespace cpu_device::detail::ptx
