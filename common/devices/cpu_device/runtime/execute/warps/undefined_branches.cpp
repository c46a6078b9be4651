#include "undefined_branches.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "addressing.hpp"
#include "undefined_registers.hpp"

namespace cpu_device::detail::ptx {
namespace {

// The registers that one way through the code has set. One with no value is undefined.
using Assignments = std::map<Operand, std::optional<U64>>;

class Exploration {
 public:
  Exploration(Warp& warp, int lane) : warp_(warp), lane_(lane) {}

  // The way at the lowest address goes on first, so that it catches up with the others.
  std::optional<Choice> run(const Instruction* branch) {
    for (ways_[branch] = {}; ways_.size() > 1 || ways_.begin()->first == branch;) {
      auto way = ways_.extract(ways_.begin());
      if (!step(way.key(), std::move(way.mapped()))) return std::nullopt;
    }
    Choice choice{ways_.begin()->first, {}, {}};
    for (const auto& [operand, value] : ways_.begin()->second) {
      if (!value) choice.undefined.push_back(operand);
    }
    return choice;
  }

 private:
  U64 read(Operand operand) const {
    return is_wide_.at(operand) ? values<U64>(warp_.registers, operand)[lane_]
                                : values<U32>(warp_.registers, operand)[lane_];
  }
  void write(Operand operand, U64 value) const {
    if (is_wide_.at(operand)) {
      values<U64>(warp_.registers, operand)[lane_] = value;
    } else {
      values<U32>(warp_.registers, operand)[lane_] = value;
    }
  }

  std::optional<U64> value_of(Operand operand, const Assignments& assigned) const {
    if (const auto found = assigned.find(operand); found != assigned.end()) return found->second;
    if (undefined_bits(*warp_.frame, operand, lane_).bits != 0) return std::nullopt;
    return read(operand);
  }

  void go_to(const Instruction* at, const Assignments& assigned) {
    const auto [way, is_new] = ways_.try_emplace(at, assigned);
    if (is_new) return;
    Assignments joined;
    for (const Assignments* side : {&assigned, &std::as_const(way->second)}) {
      for (const auto& [operand, value] : *side) {
        const bool are_equal = value_of(operand, assigned) == value_of(operand, way->second);
        joined[operand] = are_equal ? value : std::nullopt;
      }
    }
    way->second = std::move(joined);
  }

  void compute(const Instruction* at, Assignments& assigned) {
    const Operand* const sources = at->operands + at->destinations;
    const Operand* const end = sources + at->sources;
    const bool is_known =
        at->role == Role::computes && std::all_of(sources, end, [&](Operand source) {
          return value_of(source, assigned).has_value();
        });
    std::map<Operand, U64> saved;
    if (is_known) {
      for (const Operand* each = at->operands; each != end; ++each) saved[*each] = read(*each);
      for (const Operand* each = sources; each != end; ++each)
        write(*each, *value_of(*each, assigned));
      run_on_trial(at, warp_, Lanes{1} << lane_);
    }
    for (const Operand* each = at->operands; each != sources; ++each)
      assigned[*each] = is_known ? std::optional(read(*each)) : std::nullopt;
    for (const auto& [operand, value] : saved) write(operand, value);
  }

  bool step(const Instruction* at, Assignments assigned) {
    for (int i = 0; i < at->destinations + at->sources; ++i)
      is_wide_[at->operands[i]] = at->is_wide(i);
    if (at->target != nullptr) {
      const bool is_jump = at->role != Role::branches;
      const std::optional<U64> predicate = is_jump ? 0 : value_of(at->operands[0], assigned);
      const bool may_take = is_jump || !predicate || (*predicate != 0) == at->branches_when;
      if (may_take && at->target <= at) return false;
      if (may_take) go_to(at->target, assigned);
      if (!may_take || !predicate) go_to(at + 1, assigned);
      return true;
    }
    if (at->role == Role::computes || at->role == Role::loads) {
      compute(at, assigned);
    } else if (at->role != Role::checks &&
               (at->role != Role::stores ||
                at->details<MemoryOperation>().window != Window::local)) {
      return false;
    }
    go_to(at + 1, assigned);
    return true;
  }

  Warp& warp_;
  int lane_;
  std::map<const Instruction*, Assignments> ways_;
  std::map<Operand, bool> is_wide_;
};

}  // namespace

std::optional<Choice> follow_both_sides(const Instruction* branch, Warp& warp, int lane) {
  return Exploration(warp, lane).run(branch);
}

}  // namespace cpu_device::detail::ptx
