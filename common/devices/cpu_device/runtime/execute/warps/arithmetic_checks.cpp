// The instructions that cpu-nvcc inserts for arithmetic that C++ leaves undefined.
#include <cmath>
#include <limits>

#include "checks/index_overflow.hpp"
#include "checks/undefined_arithmetic.hpp"
#include "operations.hpp"

namespace cpu_device::detail::ptx {
namespace {

// The active lanes for which `is_wrong` holds. The first of them is announced.
template <typename Test>
Lanes wrong_lanes(const Instruction* instruction, const Warp& warp, Test is_wrong) {
  Lanes lanes = 0;
  for (int lane = 0; lane < warp_size; ++lane) lanes |= is_wrong(lane) ? lane_bits.of[lane] : 0;
  lanes &= warp.active;
  if (lanes != 0) announce(instruction, warp, first_lane(lanes));
  return lanes;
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
  const Lanes lanes = wrong_lanes(instruction, warp, [&](int lane) {
    const Real whole = std::trunc(numbers[lane]);
    return ((whole >= least) & (whole < beyond)) == 0;
  });
  if (lanes != 0) report_float_cast(numbers[first_lane(lanes)], range.bits, range.is_signed);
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

// check.shift.s32 AMOUNT, BITS;
template <typename T>
const Instruction* check_shift(const Instruction* instruction, Warp& warp) {
  const T* amounts = values<T>(instruction, warp, 0);
  const auto bits = static_cast<Word<T>>(instruction->immediate);
  const Lanes lanes = wrong_lanes(
      instruction, warp, [&](int lane) { return static_cast<Word<T>>(amounts[lane]) >= bits; });
  if (lanes != 0) report_shift(amounts[first_lane(lanes)], bits);
  return instruction + 1;
}

// check.divide.s32 DIVIDEND, DIVISOR; where `immediate` says whether they are signed.
template <typename T>
const Instruction* check_division(const Instruction* instruction, Warp& warp) {
  const T* a = values<T>(instruction, warp, 0);
  const T* b = values<T>(instruction, warp, 1);
  const T minus_one = instruction->immediate != 0 ? -1 : 0;
  const Lanes lanes = wrong_lanes(instruction, warp, [&](int lane) {
    return ((b[lane] == 0) |
            ((b[lane] == minus_one) & (a[lane] == std::numeric_limits<T>::min()))) != 0;
  });
  if (lanes == 0) return instruction + 1;
  b[first_lane(lanes)] == 0 ? report_division_by_zero()
                            : report_division_overflow(a[first_lane(lanes)]);
  return instruction + 1;
}

// The lanes in which a formula may have overflowed, by a bound that is quick to work out.
Lanes doubtful_lanes(const Instruction* instruction, const Warp& warp) {
  constexpr float safe_bound = 2.147e9F;
  const auto& formula = instruction->details<IndexFormula>();
  const Operand* const operands = instruction->operands + instruction->destinations;
  PerLane<float> sum;  // NOLINT(cppcoreguidelines-pro-type-member-init)
  for (float& each : sum.of) each = -safe_bound;
  for (const auto& [factor, factors] : formula.bound()) {
    PerLane<float> product;  // NOLINT(cppcoreguidelines-pro-type-member-init)
    for (float& each : product.of) each = factor;
    for (const int operand : factors) {
      const S32* const numbers = values<S32>(warp.registers, operands[operand]);
      for (int lane = 0; lane < warp_size; ++lane)
        product.of[lane] *= static_cast<float>(numbers[lane]);
    }
    for (int lane = 0; lane < warp_size; ++lane) sum.of[lane] += std::fabs(product.of[lane]);
  }
  PerLane<U32> doubts;  // NOLINT(cppcoreguidelines-pro-type-member-init)
  for (int lane = 0; lane < warp_size; ++lane) doubts.of[lane] = sum.of[lane] < 0 ? 0 : 1;
  for (const int operand : formula.wrap_operands()) {
    const U32* const wraps = values<U32>(warp.registers, operands[operand]);
    for (int lane = 0; lane < warp_size; ++lane) doubts.of[lane] |= wraps[lane];
  }
  Lanes lanes = 0;
  for (int lane = 0; lane < warp_size; ++lane)
    lanes |= doubts.of[lane] != 0 ? lane_bits.of[lane] : 0;
  return lanes & warp.active;
}

__attribute__((noinline)) void follow_exactly(const Instruction* instruction, Warp& warp,
                                              Lanes lanes) {
  if (!running_launch.is_checked) return;
  const auto& formula = instruction->details<IndexFormula>();
  std::array<U32, most_operands> operands{};
  for_each_lane(lanes, [&](int lane) {
    for (int i = 0; i < instruction->sources; ++i)
      operands.at(i) = values<U32>(instruction, warp, instruction->destinations + i)[lane];
    announce(instruction, warp, lane);
    if (instruction->destinations == 0) return formula.check(operands.data());
    values<U32>(instruction, warp, 0)[lane] = formula.wrap_for(operands.data());
  });
}

// An index that was meant to be past 2^31 can be right only in memory of that size, unless it is
// divided first, which `immediate` says. Elsewhere it is a wrong index like any other. There only
// the last block, which has the largest indices, takes the time to tell the two apart.
bool may_matter(const Instruction* instruction, const Warp& warp) {
  const uint3 block = warp.block->index;
  const dim3& grid = running_launch.grid;
  return instruction->immediate != 0 || largest_allocation_bytes > INT32_MAX ||
         has_anything_overflowed ||
         (block.x + 1 == grid.x && block.y + 1 == grid.y && block.z + 1 == grid.z);
}

const Instruction* check_formula(const Instruction* instruction, Warp& warp) {
  const Lanes lanes = may_matter(instruction, warp) ? doubtful_lanes(instruction, warp) : 0;
  if (instruction->destinations != 0) set_lanes<U32>(instruction, warp, [](int) { return 0; });
  if (lanes != 0) follow_exactly(instruction, warp, lanes);
  return instruction + 1;
}

// check.wrap.signed WRAP, "FORMULA", OPERAND...;     check.overflow.signed "FORMULA", OPERAND...;
void lower_formula(Builder& builder, const Opcode& opcode) {
  const Reading reading = opcode.has("kept")       ? Reading::kept
                          : opcode.has("signed")   ? Reading::as_signed
                          : opcode.has("unsigned") ? Reading::as_unsigned
                                                   : Reading::shifted;
  std::vector<Operand> results;
  if (opcode.has("wrap")) results.push_back(builder.destination(builder.term(0)));
  std::vector<Operand> sources;
  for (std::size_t i = results.size() + 1; i < builder.statement().arguments.size(); ++i)
    sources.push_back(builder.source(i, "u32"));
  Instruction& instruction = builder.emit(fastest<check_formula>(), results, sources);
  instruction.immediate = opcode.has("dividend") ? 1 : 0;
  instruction.detail =
      builder.keep(IndexFormula(quoted_text(builder.term(results.size())), reading));
}

}  // namespace

bool lower_arithmetic_check(Builder& builder, const Opcode& opcode) {
  const bool is_wide = bytes_of_type(opcode.type) == 8;
  if (opcode.has("cast")) {
    lower_cast_check(builder, opcode);
  } else if (opcode.has("shift")) {
    builder
        .emit(is_wide ? fastest<check_shift<S64>>() : fastest<check_shift<S32>>(), {},
              {builder.source(0, opcode.type)})
        .immediate = static_cast<std::int64_t>(builder.term(1).number.bits);
  } else if (opcode.has("divide")) {
    builder
        .emit(is_wide ? fastest<check_division<S64>>() : fastest<check_division<S32>>(), {},
              {builder.source(0, opcode.type), builder.source(1, opcode.type)})
        .immediate = opcode.type[0] == 's' ? 1 : 0;
  } else if (opcode.has("wrap") || opcode.has("overflow")) {
    lower_formula(builder, opcode);
  } else {
    return false;
  }
  return true;
}

}  // namespace cpu_device::detail::ptx
