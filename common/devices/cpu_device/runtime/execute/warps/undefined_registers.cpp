#include "undefined_registers.hpp"

#include <algorithm>
#include <utility>

#include "addressing.hpp"
#include "undefined_branches.hpp"
#include "undefined_memory.hpp"

namespace cpu_device::detail::ptx {
namespace {

constexpr U64 all_bits = ~U64{0};

std::size_t slot_of(Operand operand) { return operand / sizeof(PerLane<U32>); }

Lanes undefined_lanes(const Frame& frame, Operand operand) {
  return frame.undefined.lanes[slot_of(operand)];
}

Lanes lanes_with_undefined_sources(const Instruction* instruction, const Warp& warp) {
  Lanes lanes = 0;
  for (int i = 0; i < instruction->sources; ++i)
    lanes |= undefined_lanes(*warp.frame, instruction->operands[instruction->destinations + i]);
  return lanes & warp.active;
}

ByteFlag first_undefined_source(const Instruction* instruction, const Warp& warp, int lane) {
  const Operand* source = instruction->operands + instruction->destinations;
  while (!has_lane(undefined_lanes(*warp.frame, *source), lane)) ++source;
  return undefined_bits(*warp.frame, *source, lane).source;
}

void define_destinations(const Instruction* instruction, Warp& warp) {
  for (int i = 0; i < instruction->destinations; ++i)
    warp.frame->undefined.lanes[slot_of(instruction->operands[i])] &= ~warp.active;
}

void undefine_destinations(const Instruction* instruction, Warp& warp, int lane, ByteFlag source) {
  for (int i = 0; i < instruction->destinations; ++i)
    set_undefined(warp, *warp.frame, instruction->operands[i], lane, {all_bits, source});
}

// Finds the undefined bits of a result by experiment, so no opcode needs a rule of its own. The
// instruction runs with several patterns in its undefined bits, and the bits that change in its
// result are undefined too.
class Experiment {
 public:
  Experiment(const Instruction* instruction, Warp& warp, Lanes lanes)
      : instruction_(instruction),
        warp_(warp),
        lanes_(lanes),
        first_source_(instruction->destinations),
        end_(first_source_ + instruction->sources) {
    for (int i = first_source_; i < end_; ++i) {
      for_each_lane(lanes, [&](int lane) {
        given_[i].of[lane] = read(i, lane);
        bits_[i].of[lane] = undefined_bits(*warp.frame, instruction->operands[i], lane).bits;
      });
    }
  }

  const Instruction* run() {
    // The ends of the ranges of integers and floats, for the even and for the odd operands.
    constexpr U64 bytes = 0x0101'0101'0101'0101;
    constexpr std::array<std::array<U64, 2>, 6> patterns = {{{0, 0},
                                                             {all_bits, all_bits},
                                                             {0x7F * bytes, 0x80 * bytes},
                                                             {0x80 * bytes, 0x7F * bytes},
                                                             {0xFE * bytes, 0x01 * bytes},
                                                             {0x01 * bytes, 0xFE * bytes}}};
    for (const auto& pattern : patterns) {
      run_with([&](int i, int /*lane*/) { return pattern[i % 2]; });
    }
    if (instruction_->sources >= 2) {  // so that a test for equality can hold
      run_with([&](int i, int lane) {
        return given_[i == first_source_ ? i + 1 : first_source_].of[lane];
      });
    }
    fill_sources([&](int i, int lane) { return given_[i].of[lane]; });
    running_launch.is_checked = false;
    const Instruction* const next = instruction_->run(instruction_, warp_);
    running_launch.is_checked = true;
    mark_results();
    return next;
  }

 private:
  U64 read(int operand, int lane) const {
    return instruction_->is_wide(operand) ? values<U64>(instruction_, warp_, operand)[lane]
                                          : values<U32>(instruction_, warp_, operand)[lane];
  }

  template <typename Pattern>
  void fill_sources(Pattern pattern) {
    for (int i = first_source_; i < end_; ++i) {
      for_each_lane(lanes_, [&](int lane) {
        const U64 bits = bits_[i].of[lane];
        const U64 value = (given_[i].of[lane] & ~bits) | (pattern(i, lane) & bits);
        if (instruction_->is_wide(i)) {
          values<U64>(instruction_, warp_, i)[lane] = value;
        } else {
          values<U32>(instruction_, warp_, i)[lane] = value;
        }
      });
    }
  }

  // Only the lanes of the experiment run, because a destination may be a source too.
  template <typename Pattern>
  void run_with(Pattern pattern) {
    fill_sources(pattern);
    run_on_trial(instruction_, warp_, lanes_);
    for (int i = 0; i < first_source_; ++i) {
      for_each_lane(lanes_, [&](int lane) {
        if (runs_ == 0) given_[i].of[lane] = read(i, lane);
        bits_[i].of[lane] =
            (runs_ == 0 ? 0 : bits_[i].of[lane]) | (given_[i].of[lane] ^ read(i, lane));
      });
    }
    ++runs_;
  }

  void mark_results() {
    std::array<ByteFlag, warp_size> sources{};
    for_each_lane(lanes_, [&](int lane) {
      sources[lane] = first_undefined_source(instruction_, warp_, lane);
    });
    define_destinations(instruction_, warp_);
    for (int i = 0; i < first_source_; ++i) {
      for_each_lane(lanes_, [&](int lane) {
        const U64 bits = bits_[i].of[lane];
        set_undefined(warp_, *warp_.frame, instruction_->operands[i], lane,
                      {instruction_->is_real && bits != 0 ? all_bits : bits, sources[lane]});
      });
    }
  }

  const Instruction* instruction_;
  Warp& warp_;
  Lanes lanes_;
  int first_source_;
  int end_;
  int runs_ = 0;
  // For a destination, its first result and the bits that have differed from that.
  std::array<PerLane<U64>, most_operands> given_;
  std::array<PerLane<U64>, most_operands> bits_;
};

void branch_on_undefined(const Instruction* branch, Warp& warp, int lane) {
  const ByteFlag source = first_undefined_source(branch, warp, lane);
  std::optional<Choice> choice = follow_both_sides(branch, warp, lane);
  if (!choice) return report_use(branch, warp, lane, source, "took a branch");
  choice->source = source;
  UndefinedRegisters& registers = warp.frame->undefined;
  registers.choosing |= Lanes{1} << lane;
  registers.choices[lane] = std::move(*choice);
}

// Returns the active lanes that are between such a branch and its end.
Lanes end_choices(const Instruction* instruction, Warp& warp) {
  UndefinedRegisters& registers = warp.frame->undefined;
  for_each_lane(registers.choosing & warp.active, [&](int lane) {
    const Choice& choice = registers.choices[lane];
    if (instruction < choice.end) return;
    registers.choosing &= ~(Lanes{1} << lane);
    for (const Operand operand : choice.undefined)
      set_undefined(warp, *warp.frame, operand, lane, {all_bits, choice.source});
  });
  return registers.choosing & warp.active;
}

// A kernel may look all four bytes of a word up in a table, and then discard one entry.
const Instruction* load_tracked(const Instruction* instruction, Warp& warp, Lanes lanes) {
  std::array<UndefinedBits, warp_size> addresses;  // NOLINT(cppcoreguidelines-pro-type-member-init)
  for_each_lane(lanes, [&](int lane) {
    const Operand base = instruction->operands[instruction->destinations];
    addresses[lane] = undefined_bits(*warp.frame, base, lane);
    if (!may_be_copied(addresses[lane].source))
      report_use(instruction, warp, lane, addresses[lane].source, "read at an address");
  });
  define_destinations(instruction, warp);
  const Instruction* const next = instruction->run(instruction, warp);
  for_each_lane(lanes, [&](int lane) {
    undefine_destinations(instruction, warp, lane, addresses[lane].source);
  });
  return next;
}

const Instruction* store_tracked(const Instruction* instruction, Warp& warp, Lanes lanes,
                                 Lanes choosing) {
  const Frame& frame = *warp.frame;
  const Operand base = instruction->operands[0];
  for_each_lane(undefined_lanes(frame, base) & lanes & ~choosing, [&](int lane) {
    const ByteFlag source = undefined_bits(frame, base, lane).source;
    report_use(instruction, warp, lane, source, "wrote at an address");
  });
  const Instruction* const next = instruction->run(instruction, warp);
  for_each_lane(lanes | choosing, [&](int lane) {
    for (int element = 0; element < instruction->sources - 1; ++element) {
      store_undefined(instruction, warp, lane, element,
                      has_lane(choosing, lane)
                          ? UndefinedBits{all_bits, frame.undefined.choices[lane].source}
                          : undefined_bits(frame, instruction->operands[element + 1], lane));
    }
  });
  return next;
}

// A check says nothing of a value that may yet be discarded.
const Instruction* check_other_lanes(const Instruction* instruction, Warp& warp, Lanes lanes) {
  const Lanes active = std::exchange(warp.active, warp.active & ~lanes);
  if (warp.active != 0) instruction->run(instruction, warp);
  warp.active = active;
  return instruction + 1;
}

const Instruction* run_by_role(const Instruction* instruction, Warp& warp, Lanes choosing) {
  const Lanes lanes = lanes_with_undefined_sources(instruction, warp);
  switch (instruction->role) {
    case Role::computes:
      if (lanes != 0) return Experiment(instruction, warp, lanes).run();
      break;
    case Role::loads:
      return load_tracked(instruction, warp, lanes);
    case Role::stores:
      return store_tracked(instruction, warp, lanes, choosing);
    case Role::meets:  // the lanes exchange their undefined bits along with their values
      return instruction->run(instruction, warp);
    case Role::branches:
      for_each_lane(lanes & ~choosing,
                    [&](int lane) { branch_on_undefined(instruction, warp, lane); });
      break;
    case Role::checks:
      return check_other_lanes(instruction, warp, lanes | choosing);
    case Role::updates:
    case Role::acts:
      if (lanes == 0) break;
      report_use(instruction, warp, first_lane(lanes),
                 first_undefined_source(instruction, warp, first_lane(lanes)),
                 instruction->role == Role::updates ? "made an atomic update" : "made a call");
  }
  define_destinations(instruction, warp);
  return instruction->run(instruction, warp);
}

// `immediate` holds the bits that the variable is given, so that it is wrong in the result too.
const Instruction* leave_unset(const Instruction* instruction, Warp& warp) {
  for_each_lane(warp.active, [&](int lane) {
    if (instruction->is_wide(0)) {
      values<S64>(instruction, warp, 0)[lane] = instruction->immediate;
    } else {
      values<U32>(instruction, warp, 0)[lane] = instruction->immediate;
    }
  });
  if (!tracks_undefined_values()) return instruction + 1;
  announce(instruction, warp, 0);
  const ByteFlag source =
      source_at_running_line([&] { return instruction->details<UndefinedSource>(); });
  for_each_lane(warp.active,
                [&](int lane) { undefine_destinations(instruction, warp, lane, source); });
  return instruction + 1;
}

}  // namespace

UndefinedBits undefined_bits(const Frame& frame, Operand operand, int lane) {
  const UndefinedRegisters& registers = frame.undefined;
  if (registers.lanes.empty() || !has_lane(undefined_lanes(frame, operand), lane)) return {};
  return registers.bits[slot_of(operand)][lane];
}

void set_undefined(Warp& warp, Frame& frame, Operand operand, int lane, UndefinedBits undefined) {
  UndefinedRegisters& registers = frame.undefined;
  if (registers.lanes.empty()) {
    if (undefined.bits == 0) return;
    registers.lanes.resize(frame.registers.size());
    registers.bits.resize(frame.registers.size());
    registers.choosing = 0;
    warp.has_undefined = true;
    warp.stop = nullptr;
  }
  Lanes& lanes = registers.lanes[slot_of(operand)];
  lanes = (lanes & ~(Lanes{1} << lane)) | Lanes{undefined.bits != 0} << lane;
  registers.bits[slot_of(operand)][lane] = undefined;
}

void report_use(const Instruction* instruction, Warp& warp, int lane, ByteFlag source,
                const char* use) {
  announce(instruction, warp, lane);
  report_undefined_use(source, use);
}

void run_on_trial(const Instruction* instruction, Warp& warp, Lanes lanes) {
  Instruction partial = *instruction;
  partial.is_temporary = false;
  const Lanes active = std::exchange(warp.active, lanes);
  const Lanes carry = warp.carry;
  running_launch.is_checked = false;
  partial.run(&partial, warp);
  running_launch.is_checked = true;
  warp.active = active;
  warp.carry = carry;
}

const Instruction* run_tracked(const Instruction* instruction, Warp& warp) {
  if (warp.frame->undefined.lanes.empty()) return instruction->run(instruction, warp);
  return run_by_role(instruction, warp, end_choices(instruction, warp));
}

// unset.variable RESULT, BITS, "what";  unset.member the same;  aggregate;  bitfield;
bool lower_undefined_value(Builder& builder, const Opcode& opcode) {
  if (opcode.base == "aggregate" || opcode.base == "bitfield") {
    builder.mark_expression(opcode.base);
    return true;
  }
  if (opcode.base != "unset") return false;
  const std::string_view quoted = builder.term(2).name;
  Instruction& instruction = builder.emit(leave_unset, {builder.destination(builder.term(0))}, {});
  instruction.immediate = static_cast<std::int64_t>(builder.term(1).number.bits);
  instruction.detail =
      builder.keep(UndefinedSource{UndefinedSource::unset_variable, opcode.has("member"),
                                   std::string(quoted.substr(1, quoted.size() - 2))});
  return true;
}

}  // namespace cpu_device::detail::ptx
