#include "warp_calls.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "checks/order.hpp"
#include "checks/thread_work.hpp"
#include "control.hpp"
#include "core/findings.hpp"
#include "operations.hpp"
#include "undefined_registers.hpp"

namespace cpu_device::detail::ptx {
namespace {

// What a shuffle reads from a lane that is not in the call: a NaN in every floating-point type, and
// a huge integer.
constexpr U32 absent_lane_value = 0x7FFD'7FFD;

// Every call has the same operands. It ignores those that it has no use for.
enum CallOperand {
  result,
  result_predicate,
  member_mask,
  low_value,
  high_value,
  lane_number,
  clamp
};

enum class CallKind {
  meet,
  shuffle_up,
  shuffle_down,
  shuffle_butterfly,
  shuffle_index,
  all,
  any,
  uniform,
  ballot,
  match_any,
  match_all,
  add,
  least,
  greatest,
  least_signed,
  greatest_signed,
  bit_and,
  bit_or,
  bit_xor,
};

// What the lanes that have met have brought. They may be at different instructions.
struct Meeting {
  PerLane<U32> low;
  PerLane<U32> high;
  Lanes lanes;
  std::array<UndefinedBits, warp_size> undefined;  // only if the warp has undefined values
  bool has_undefined;
};

U32* operand_of(const Path& path, CallOperand which) {
  return values<U32>(path.frame->base(), path.at->operands[which]);
}

CallKind kind_of(const Path& path) { return static_cast<CallKind>(path.at->immediate); }

void set_undefined_result(const Path& path, Warp& warp, int lane, UndefinedBits undefined) {
  set_undefined(warp, *path.frame, path.at->operands[result], lane, undefined);
  set_undefined(warp, *path.frame, path.at->operands[result_predicate], lane, {});
}

UndefinedBits read_of_absent_lane(const Path& path, Warp& warp, int lane, int source) {
  if (!tracks_undefined_values()) return {};
  running = {running.block, warp.first_thread + lane, path.at, waiting_line(path)};
  return {~U64{0}, source_at_running_line([&] {
            const char* const reason = warp.first_thread + source >= running_launch.threads
                                           ? "the block does not have"
                                       : has_lane(warp.alive, source) ? "does not take part"
                                                                      : "has returned";
            return UndefinedSource{
                UndefinedSource::absent_lane, false,
                fmt::format("{} read lane {}, which {}", describe_thread(), source, reason)};
          })};
}

// As the PTX manual defines shfl.sync.
void shuffle(const Path& path, Warp& warp, Lanes lanes, const Meeting& meeting) {
  const CallKind kind = kind_of(path);
  const U32* numbers = operand_of(path, lane_number);
  const U32* clamps = operand_of(path, clamp);
  U32* const results = operand_of(path, result);
  U32* const in_range = operand_of(path, result_predicate);
  for_each_lane(lanes, [&](int lane) {
    const auto number = static_cast<int>(numbers[lane] & 31);
    const auto segment = static_cast<int>(clamps[lane] >> 8 & 31);
    const int limit = (lane & segment) | (static_cast<int>(clamps[lane] & 31) & ~segment);
    int source = kind == CallKind::shuffle_up          ? lane - number
                 : kind == CallKind::shuffle_down      ? lane + number
                 : kind == CallKind::shuffle_butterfly ? lane ^ number
                                                       : (lane & segment) | (number & ~segment);
    const bool is_valid = kind == CallKind::shuffle_up ? source >= limit : source <= limit;
    if (!is_valid) source = lane;
    const bool is_present = has_lane(meeting.lanes, source);
    if (!is_present) {
      set_undefined_result(path, warp, lane, read_of_absent_lane(path, warp, lane, source));
    } else if (meeting.has_undefined) {
      const UndefinedBits from = undefined_bits(*path.frame, path.at->operands[lane_number], lane);
      set_undefined_result(
          path, warp, lane,
          (from.bits & 31) != 0 ? UndefinedBits{~U64{0}, from.source} : meeting.undefined[source]);
    }
    results[lane] = is_present ? meeting.low.of[source] : absent_lane_value;
    in_range[lane] = is_valid ? ~0U : 0;
  });
}

U32 combined(CallKind kind, U32 a, U32 b) {
  switch (kind) {
    case CallKind::least:
      return std::min(a, b);
    case CallKind::greatest:
      return std::max(a, b);
    case CallKind::least_signed:
      return std::min(S32(a), S32(b));
    case CallKind::greatest_signed:
      return std::max(S32(a), S32(b));
    case CallKind::all:
    case CallKind::bit_and:
      return a & b;
    case CallKind::any:
    case CallKind::bit_or:
      return a | b;
    case CallKind::bit_xor:
      return a ^ b;
    default:
      return a + b;
  }
}

Lanes lanes_that_match(const Meeting& meeting, int lane) {
  Lanes lanes = 0;
  for (int other = 0; other < warp_size; ++other) {
    const U32 difference = (meeting.low.of[other] ^ meeting.low.of[lane]) |
                           (meeting.high.of[other] ^ meeting.high.of[lane]);
    lanes |= difference == 0 ? lane_bits.of[other] : 0;
  }
  return lanes & meeting.lanes;
}

// For the calls that give every lane the same answer.
U32 common_answer(CallKind kind, const Meeting& meeting) {
  const int first = first_lane(meeting.lanes);
  if (kind == CallKind::ballot) return lanes_where(meeting.low.of) & meeting.lanes;
  if (kind == CallKind::uniform || kind == CallKind::match_all) {
    if (lanes_that_match(meeting, first) != meeting.lanes) return 0;
    return kind == CallKind::uniform ? ~0U : meeting.lanes;
  }
  U32 total = meeting.low.of[first];
  for_each_lane(meeting.lanes & (meeting.lanes - 1),
                [&](int lane) { total = combined(kind, total, meeting.low.of[lane]); });
  return total;
}

// Each lane decides one bit of a ballot, and has a part in all of any other answer.
UndefinedBits undefined_answer(CallKind kind, const Meeting& meeting) {
  UndefinedBits answer{};
  for_each_lane(meeting.lanes, [&](int lane) {
    const UndefinedBits& brought = meeting.undefined[lane];
    if (U32(brought.bits) == 0) return;
    answer = {kind == CallKind::ballot ? answer.bits | U64{1} << lane : ~U64{0}, brought.source};
  });
  return answer;
}

void deliver(const Path& path, Warp& warp, Lanes lanes, const Meeting& meeting) {
  const CallKind kind = kind_of(path);
  if (kind == CallKind::meet) return;
  if (counting_thread_work) count_warp_call_work(lanes, warp.first_thread);
  if (kind <= CallKind::shuffle_index) return shuffle(path, warp, lanes, meeting);
  const U32 answer = kind == CallKind::match_any ? 0 : common_answer(kind, meeting);
  U32* const results = operand_of(path, result);
  U32* const predicates = operand_of(path, result_predicate);
  for_each_lane(lanes, [&](int lane) {
    results[lane] = kind == CallKind::match_any ? lanes_that_match(meeting, lane) : answer;
    predicates[lane] = answer != 0 ? ~0U : 0;
  });
  if (!meeting.has_undefined) return;
  const UndefinedBits undefined = undefined_answer(kind, meeting);
  for_each_lane(lanes, [&](int lane) { set_undefined_result(path, warp, lane, undefined); });
}

void bring(const Path& path, const Warp& warp, Lanes lanes, Meeting& meeting) {
  if (meeting.lanes == 0) {
    std::copy_n(operand_of(path, low_value), warp_size, meeting.low.of);
    std::copy_n(operand_of(path, high_value), warp_size, meeting.high.of);
  } else {
    blend(meeting.low.of, operand_of(path, low_value), lanes);
    blend(meeting.high.of, operand_of(path, high_value), lanes);
  }
  meeting.lanes |= lanes;
  meeting.has_undefined = warp.has_undefined;
  for_each_lane(warp.has_undefined ? lanes : 0, [&](int lane) {
    meeting.undefined[lane] = undefined_bits(*path.frame, path.at->operands[low_value], lane);
  });
}

// The lanes of a path that wait in a call of this kind, with this mask.
Lanes lanes_in_call(const Path& path, CallKind kind, Lanes mask) {
  if (path.state != Path::State::at_warp_call || kind_of(path) != kind) return 0;
  const U32* masks = operand_of(path, member_mask);
  Lanes lanes = 0;
  for (int lane = 0; lane < warp_size; ++lane)
    lanes |= masks[lane] == mask ? lane_bits.of[lane] : 0;
  return lanes & path.lanes;
}

Lanes lanes_in_call(const Warp& warp, CallKind kind, Lanes mask) {
  Lanes lanes = 0;
  for (const Path& path : warp.paths) lanes |= lanes_in_call(path, kind, mask);
  return lanes;
}

void report_mask(const Path& path, Warp& warp, Lanes outside, Lanes mask) {
  if (!running_launch.is_checked || !is_first_occurrence(Check::barrier, path.at)) return;
  running.thread = warp.first_thread + first_lane(outside);
  report(Check::barrier, kernel_place(waiting_line(path)),
         "warp call from a lane that its mask leaves out",
         fmt::format("{} is lane {}, and the mask is {:#010x}", describe_thread(),
                     first_lane(outside), mask));
}

void carry_out(Warp& warp, CallKind kind, Lanes mask) {
  Meeting meeting;  // NOLINT(cppcoreguidelines-pro-type-member-init): bring() fills it
  meeting.lanes = 0;
  for (const Path& path : warp.paths) {
    const Lanes lanes = lanes_in_call(path, kind, mask);
    if ((lanes & ~mask) != 0) report_mask(path, warp, lanes & ~mask, mask);
    if (lanes != 0) bring(path, warp, lanes, meeting);
  }
  order_lanes(warp.first_thread, meeting.lanes);
  for (std::size_t i = warp.paths.size(); i-- > 0;) {
    const Lanes lanes = lanes_in_call(warp.paths[i], kind, mask);
    if (lanes == 0) continue;
    deliver(warp.paths[i], warp, lanes, meeting);
    release(warp, i, lanes);
  }
}

const Instruction* warp_call(const Instruction* instruction, Warp& warp) {
  const Path path{instruction, warp.frame, warp.active, Path::State::at_warp_call};
  const Lanes mask = operand_of(path, member_mask)[first_lane(warp.active)];
  if ((mask & warp.alive) != warp.active ||
      lanes_in_call(path, kind_of(path), mask) != warp.active) {
    return suspend(warp, instruction, path.state);
  }
  Meeting meeting;  // NOLINT(cppcoreguidelines-pro-type-member-init): bring() fills it
  meeting.lanes = 0;
  bring(path, warp, warp.active, meeting);
  order_lanes(warp.first_thread, warp.active);
  deliver(path, warp, warp.active, meeting);
  return instruction + 1;
}

const Instruction* active_mask(const Instruction* instruction, Warp& warp) {
  return set_lanes<U32>(instruction, warp, [lanes = warp.active](int) { return lanes; });
}

std::optional<CallKind> call_kind(const Opcode& opcode) {
  const bool is_signed = opcode.type == "s32";
  const std::initializer_list<std::tuple<std::string_view, std::string_view, CallKind>> kinds = {
      {"bar", "warp", CallKind::meet},
      {"shfl", "up", CallKind::shuffle_up},
      {"shfl", "down", CallKind::shuffle_down},
      {"shfl", "bfly", CallKind::shuffle_butterfly},
      {"shfl", "idx", CallKind::shuffle_index},
      {"vote", "all", CallKind::all},
      {"vote", "any", CallKind::any},
      {"vote", "uni", CallKind::uniform},
      {"vote", "ballot", CallKind::ballot},
      {"match", "any", CallKind::match_any},
      {"match", "all", CallKind::match_all},
      {"redux", "add", CallKind::add},
      {"redux", "min", is_signed ? CallKind::least_signed : CallKind::least},
      {"redux", "max", is_signed ? CallKind::greatest_signed : CallKind::greatest},
      {"redux", "and", CallKind::bit_and},
      {"redux", "or", CallKind::bit_or},
      {"redux", "xor", CallKind::bit_xor},
  };
  for (const auto& [base, modifier, kind] : kinds) {
    if (opcode.base == base && opcode.has(modifier) && opcode.has("sync")) return kind;
  }
  return std::nullopt;
}

}  // namespace

std::string describe_absence(Warp& warp, int lane) {
  const std::string name = describe_thread(warp.first_thread + lane);
  for (const Path& path : warp.paths) {
    if (!has_lane(path.lanes, lane)) continue;
    return name + " waits somewhere else" + line_suffix(kernel_place(waiting_line(path)));
  }
  return name + " ended without reaching it";
}

void complete_warp_calls(Warp& warp) {
  for (std::size_t i = 0; i < warp.paths.size(); ++i) {
    for (Lanes rest = warp.paths[i].lanes;
         rest != 0 && warp.paths[i].state == Path::State::at_warp_call;) {
      const CallKind kind = kind_of(warp.paths[i]);
      const Lanes mask = operand_of(warp.paths[i], member_mask)[first_lane(rest)];
      const Lanes arrived = lanes_in_call(warp, kind, mask);
      rest &= ~arrived;
      if ((mask & warp.alive & ~arrived) == 0) carry_out(warp, kind, mask);
    }
  }
}

bool abandon_warp_call(Warp& warp) {
  for (const Path& path : warp.paths) {
    if (path.state != Path::State::at_warp_call) continue;
    const CallKind kind = kind_of(path);
    const Lanes mask = operand_of(path, member_mask)[first_lane(path.lanes)];
    const int absent = first_lane(mask & warp.alive & ~lanes_in_call(warp, kind, mask));
    if (running_launch.is_checked && is_first_occurrence(Check::barrier, path.at)) {
      report(
          Check::barrier, kernel_place(waiting_line(path)),
          "warp call that only some lanes of its mask reach",
          fmt::format("in {}, the mask is {:#010x} and {}", describe_block(running.block->number),
                      mask, describe_absence(warp, absent)));
    }
    carry_out(warp, kind, mask);
    return true;
  }
  return false;
}

bool lower_warp_call(Builder& builder, const Opcode& opcode) {
  if (opcode.base == "activemask") {
    builder.emit(active_mask, {builder.destination(builder.term(0))}, {});
    return true;
  }
  const std::optional<CallKind> kind = call_kind(opcode);
  if (!kind) return false;
  const Operand zero = builder.constant(0, 4);
  std::vector<Operand> sources(5, zero);
  sources[0] = builder.source(builder.statement().arguments.size() - 1, "b32");
  builder.function().uses.partial_meetings |= sources[0] != builder.constant(all_lanes, 4);
  std::vector<Term> results(2);
  if (*kind != CallKind::meet) {
    results = builder.argument(0).terms;
    results.resize(2);
    sources[1] = builder.source(1, opcode.base == "vote" ? "pred" : "b32");
  }
  if (opcode.type == "b64") {
    const Operand high = builder.compute(lanewise<shifted_right<U64>>(), 8,
                                         {builder.source(1, "b64"), builder.constant(32, 4)});
    sources[2] = convert_integer(builder, high, "u64", 4);
  }
  if (opcode.base == "shfl") {
    sources[3] = builder.source(2, "b32");
    sources[4] = builder.source(3, "b32");
  }
  // Old versions of LLVM give match.b64 a result of 64 bits.
  const Operand named = builder.destination(results[0]);
  const Operand narrow = builder.is_wide(named) ? builder.temporary(4) : named;
  Instruction& call =
      builder.emit_wait(warp_call, {narrow, builder.destination(results[1])}, sources);
  call.immediate = static_cast<std::int64_t>(*kind);
  call.role = Role::meets;
  if (narrow != named) emit_move(builder, named, convert_integer(builder, narrow, "u32", 8));
  return true;
}

}  // namespace cpu_device::detail::ptx
