// What becomes of the value that each instruction produces. A load that decides a branch may be a
// thread's wait for another, and an atomic whose result is dropped tells its thread nothing.
#include "builder.hpp"

namespace cpu_device::detail::ptx {

void Builder::note_use(Operand operand, ValueUses uses) { registers_[operand].value_uses |= uses; }

// Returns whether any source has gained a use.
bool Builder::pass_uses_to_sources(Operation& operation) {
  Instruction& instruction = operation.instruction;
  for (int i = 0; i < instruction.destinations; ++i)
    instruction.result_uses |= registers_[operation.operands[i]].value_uses;
  const Role role = instruction.role;
  const bool has_address = role == Role::loads || role == Role::stores || role == Role::updates;
  const ValueUses uses = role == Role::acts ? decides_branch | is_stored
                         : has_address      ? is_stored
                                            : instruction.result_uses;
  bool has_grown = false;
  for (int i = 0; i < instruction.sources; ++i) {
    ValueUses& known = registers_[operation.operands[instruction.destinations + i]].value_uses;
    const ValueUses before = known;
    known |= has_address && i == 0 ? forms_address : uses;
    has_grown |= known != before;
  }
  return has_grown;
}

void Builder::find_value_uses() {
  for (const BasicBlock& block : blocks_) {
    if (block.condition) note_use(*block.condition, decides_branch);
  }
  for (bool has_grown = true; has_grown;) {
    has_grown = false;
    for (auto block = blocks_.rbegin(); block != blocks_.rend(); ++block) {
      for (auto each = block->operations.rbegin(); each != block->operations.rend(); ++each)
        has_grown |= pass_uses_to_sources(*each);
    }
  }
}

}  // namespace cpu_device::detail::ptx
