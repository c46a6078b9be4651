// What becomes of the value that each instruction produces. A load that decides a branch may be a
// thread's wait for another, and an atomic whose result is dropped tells its thread nothing.
#include <algorithm>

#include "builder.hpp"

namespace cpu_device::detail::ptx {

void Builder::note_use(Operand operand, ValueUses uses) { registers_[operand].value_uses |= uses; }

// Returns whether any register has gained a use. Within the block, a use counts only for the
// instruction that set the register last.
bool Builder::pass_uses_to_sources(BasicBlock& block) {
  std::map<Operand, ValueUses> later_uses;
  for (auto operation = block.operations.rbegin(); operation != block.operations.rend();
       ++operation) {
    Instruction& instruction = operation->instruction;
    for (int i = 0; i < instruction.destinations; ++i) {
      const Operand result = operation->operands[i];
      instruction.result_uses |= registers_[result].value_uses | later_uses[result];
      later_uses.erase(result);
    }
    const Role role = instruction.role;
    const bool has_address = role == Role::loads || role == Role::stores || role == Role::updates;
    const ValueUses uses = role == Role::acts ? decides_branch | is_stored
                           : has_address      ? is_stored
                                              : instruction.result_uses;
    for (int i = 0; i < instruction.sources; ++i) {
      later_uses[operation->operands[instruction.destinations + i]] |=
          has_address && i == 0 ? forms_address : uses;
    }
  }
  bool has_grown = false;
  for (const auto& [operand, uses] : later_uses) {
    has_grown |= (uses & ~registers_[operand].value_uses) != 0;
    note_use(operand, uses);
  }
  return has_grown;
}

// In `order` a loop runs from the target of a backward branch to that branch.
void Builder::find_value_uses(const std::vector<int>& order) {
  std::vector<std::size_t> place(graph_.size());
  for (std::size_t i = 0; i < order.size(); ++i) place[order[i]] = i;
  for (std::size_t last = 0; last < order.size(); ++last) {
    if (const auto condition = blocks_[order[last]].condition) note_use(*condition, decides_branch);
    for (const int head : graph_[order[last]]) {
      const auto is_outside = [&](int block) {
        return place[block] < place[head] || place[block] > last;
      };
      for (std::size_t i = place[head]; i <= last; ++i) {
        const std::vector<int>& next = graph_[order[i]];
        const auto condition = blocks_[order[i]].condition;
        if (condition && std::any_of(next.begin(), next.end(), is_outside))
          note_use(*condition, ends_loop);
      }
    }
  }
  for (bool has_grown = true; has_grown;) {
    has_grown = false;
    for (auto block = order.rbegin(); block != order.rend(); ++block)
      has_grown |= pass_uses_to_sources(blocks_[*block]);
  }
}

}  // namespace cpu_device::detail::ptx
