// The builder's last step: the blocks are laid out, and each register gets its place in the frame.
//
// A register that lives within one basic block shares its place with others. Most do, which keeps a
// frame small enough for the processor's cache.
#include <algorithm>

#include "builder.hpp"

namespace cpu_device::detail::ptx {
namespace {

// Follows blocks that only jump on.
int final_target(const FlowGraph& graph, const std::vector<bool>& is_empty, int block) {
  for (int steps = 0; steps < 8 && is_empty[block] && graph[block].size() == 1; ++steps) {
    block = graph[block][0];
  }
  return block;
}

}  // namespace

void Builder::find_temporaries() {
  for (std::size_t number = 0; number < blocks_.size(); ++number) {
    const auto use = [&](Operand operand, bool is_read) {
      Register& used = registers_[operand];
      used.is_shared_by_blocks |= used.block < 0 ? is_read : used.block != static_cast<int>(number);
      used.block = static_cast<int>(number);
      ++used.uses;
    };
    for (const Operation& operation : blocks_[number].operations) {
      for (std::size_t i = operation.operands.size(); i-- > 0;) {  // sources first
        use(operation.operands[i], i >= operation.instruction.destinations);
      }
    }
    if (const auto condition = blocks_[number].condition) use(*condition, true);
  }
}

// Places are freed only afterwards, so a destination never lies on another register of the same
// instruction.
void Builder::place_operands(Operation& operation) {
  std::vector<Register*> ended;
  for (Operand& operand : operation.operands) {
    Register& used = registers_[operand];
    std::vector<Operand>& free = free_places_.at(used.bytes / 8);
    if (!used.place && !used.is_shared_by_blocks && !free.empty()) {
      used.place = free.back();
      free.pop_back();
    } else if (!used.place) {
      used.place = function_.register_bytes;
      function_.register_bytes += std::size_t{warp_size} * std::max(used.bytes, 4U);
    }
    if (&operand == operation.operands.data()) {
      operation.instruction.is_temporary = !used.is_shared_by_blocks;
    }
    if (used.bytes == 8)
      operation.instruction.wide_operands |= 1U << (&operand - operation.operands.data());
    operand = *used.place;
    if (!used.is_shared_by_blocks && --used.uses == 0) ended.push_back(&used);
  }
  for (const Register* each : ended) free_places_.at(each->bytes / 8).push_back(*each->place);
}

void Builder::append(Operation& operation) {
  place_operands(operation);
  function_.code.push_back(operation.instruction);
  function_.operands.insert(function_.operands.end(), operation.operands.begin(),
                            operation.operands.end());
}

void Builder::finish() {
  find_temporaries();
  std::vector<bool> is_empty;
  for (const BasicBlock& block : blocks_) is_empty.push_back(block.operations.empty());
  for (std::vector<int>& successors : graph_) {
    for (int& next : successors) next = final_target(graph_, is_empty, next);
  }
  const std::vector<int> order = order_blocks(graph_);
  blocks_.resize(graph_.size());
  find_value_uses(order);

  std::vector<std::size_t> starts(blocks_.size());
  std::vector<std::pair<std::size_t, int>> branches;
  const auto branch = [&](Handler run, std::vector<Operand> sources, int to) {
    branches.emplace_back(function_.code.size(), to);
    Operation operation{{}, std::move(sources)};
    operation.instruction.run = run;
    operation.instruction.sources = operation.operands.size();
    append(operation);
  };
  const auto ends_kernel = [&](int block) {
    const std::vector<Operation>& operations = blocks_[block].operations;
    return function_.signature.is_kernel && !operations.empty() &&
           operations[0].instruction.run == return_handler();
  };
  for (std::size_t i = 0; i < order.size(); ++i) {
    BasicBlock& block = blocks_[order[i]];
    starts[order[i]] = function_.code.size();
    for (Operation& operation : block.operations) append(operation);
    std::vector<int> successors = graph_[order[i]];
    const int next = i + 1 < order.size() ? order[i + 1] : -1;
    if (block.condition) {
      const bool when = successors[0] != next;
      const bool is_guard = ends_kernel(successors[0]) || ends_kernel(successors[1]);
      branch(is_guard ? guard_handler(when) : branch_handler(when), {*block.condition},
             successors[when ? 0 : 1]);
      function_.code.back().line = block.condition_line;
      function_.code.back().role = Role::branches;
      function_.code.back().branches_when = when;
      function_.code.back().immediate = ends_kernel(successors[0]) ? 1 : 0;
      successors = {successors[when ? 1 : 0]};
    }
    if (!successors.empty() && successors[0] != next) branch(jump_handler(), {}, successors[0]);
  }

  for (const auto& [at, to] : branches) function_.code[at].target = &function_.code[starts[to]];
  for (const auto& [value, operand] : constants_) {
    if (const auto place = registers_[operand].place)
      function_.constants.push_back({*place, value.first, value.second});
  }
  const Operand* operands = function_.operands.data();
  for (Instruction& instruction : function_.code) {
    instruction.operands = operands;
    operands += instruction.destinations + instruction.sources;
  }
}

}  // namespace cpu_device::detail::ptx
